(
    name: "WhaliumMask",
    resources: [
        (name: "fyrox_sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "blendShapes", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 1),
        (name: "properties", kind: PropertyGroup([(name: "look", kind: Vector4())]), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
    ],
    passes: [
        (
            name: "Mask",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 4) in vec4 weights;
                layout(location = 5) in vec4 bones;

                void main() {
                    vec4 morphed = vec4(position, 1.0);
                    for (int i = 0; i < fyrox_instanceData.blendShapesCount; ++i) {
                        float weight = fyrox_instanceData.blendShapesWeights[i / 4][i % 4];
                        morphed.xyz += weight * S_FetchBlendShapeOffsets(blendShapes, gl_VertexID, i).position;
                    }
                    vec4 local = morphed;
                    if (fyrox_instanceData.useSkeletalAnimation) {
                        local = vec4(0.0);
                        for (int i = 0; i < 4; ++i) {
                            local += weights[i] * (fyrox_boneMatrices.matrices[int(bones[i])] * morphed);
                        }
                    }
                    gl_Position = fyrox_instanceData.worldViewProjection * local;
                }
            "#,
            fragment_shader: r#"
                out vec4 mask;

                float metres(float depth) {
                    float near = fyrox_cameraData.zNear, far = fyrox_cameraData.zFar;
                    mat4 toClip = fyrox_cameraData.viewProjectionMatrix;
                    bool orthographic = vec3(toClip[0][3], toClip[1][3], toClip[2][3]) == vec3(0.0);
                    return orthographic ? mix(near, far, depth) : near * far / (far - depth * (far - near));
                }

                // Alpha is 0 outside a prop, 1/255 where a wall hides it, and else 1 + its width.
                void main() {
                    float scene = texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
                    bool hidden = metres(gl_FragCoord.z) > metres(scene) * 1.002 + 0.01;
                    mask = hidden ? vec4(0.0, 0.0, 0.0, 1.0 / 255.0) : properties.look;
                }
            "#,
        ),
    ],
)
