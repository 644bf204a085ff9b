// The clock and the camera. _cocos/engines/creator.py has their values.
uniform highp vec4 cc_time;
uniform highp vec4 cc_screenSize, cc_nativeSize, cc_screenScale, cc_cameraPos;
uniform highp vec4 cc_nearFar, cc_viewPort, cc_surfaceTransform, cc_exposure;
uniform highp mat4 cc_matView, cc_matProj, cc_matViewProj;
uniform highp mat4 cc_matViewInv, cc_matProjInv, cc_matViewProjInv;
