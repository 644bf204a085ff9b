"""Cocos's engines and files."""
