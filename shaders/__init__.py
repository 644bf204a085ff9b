"""The GLSL. This file makes the folder a package, which is installed as spritefx.shaders."""
