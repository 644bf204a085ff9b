"""Will a shader run in an engine?"""
