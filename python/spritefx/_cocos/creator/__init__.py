"""Reading the effects and materials of Cocos Creator 2 and 3."""
