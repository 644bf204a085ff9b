"""GLSL as text: finding it in users' files, and making it a program that Mesa will link."""
