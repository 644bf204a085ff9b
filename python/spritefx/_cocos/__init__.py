"""What is particular to Cocos: its engines, shader files and sprite sheets."""
