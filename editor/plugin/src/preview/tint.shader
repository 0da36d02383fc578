(
    name: "KnockaboutTint",
    resources: [
        (name: "properties", kind: PropertyGroup([(name: "weights", kind: FloatArray(value: [], max_len: 256))]), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: SrcAlpha, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 4) in vec4 shares;
                layout(location = 5) in vec4 bones;
                out float weight;

                void main() {
                    bool skinned = fyrox_instanceData.useSkeletalAnimation;
                    mat4 skin = mat4(skinned ? 0.0 : 1.0);
                    weight = skinned ? 0.0 : properties.weights[0];
                    for (int i = 0; skinned && i < 4; ++i) {
                        skin += shares[i] * fyrox_boneMatrices.matrices[int(bones[i])];
                        weight += shares[i] * properties.weights[int(bones[i])];
                    }
                    gl_Position = fyrox_instanceData.worldViewProjection * skin * vec4(position, 1.0);
                    // In front of the skin that it lies on.
                    gl_Position.z -= 2e-5 * gl_Position.w;
                }
            "#,
            fragment_shader: r#"
                in float weight;
                out vec4 colour;

                void main() {
                    colour = vec4(0.22, 0.02, 0.75, 0.4 * weight);
                }
            "#,
        ),
    ],
)
