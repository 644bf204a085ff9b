"""The GLSL front end. It needs no OpenGL, and knows no engine.

    file → unwrap → Source → tokens → preprocess → Unit → rewrites → text for the compiler

Every token keeps its file and line, so an error at any stage can point at what the user wrote.
"""
