// A lit, skinned surface that leaves out an even share of its pixels. Its shadow stays whole.
(
    name: "Fade",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "emissionTexture", kind: Texture(kind: Sampler2D, fallback: Black), binding: 1),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "opacity", kind: Float(value: 1.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["Forward", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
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
                layout(location = 1) in vec2 texCoord;
                layout(location = 2) in vec3 normal;
                layout(location = 4) in vec4 weights;
                layout(location = 5) in vec4 bones;
                out vec2 uv;
                out vec3 facing;

                void main() {
                    mat4 skin = mat4(1.0);
                    if (fyrox_instanceData.useSkeletalAnimation) {
                        skin = mat4(0.0);
                        for (int i = 0; i < 4; i++) {
                            skin += fyrox_boneMatrices.matrices[int(bones[i])] * weights[i];
                        }
                    }
                    gl_Position = fyrox_instanceData.worldViewProjection * skin * vec4(position, 1.0);
                    facing = mat3(fyrox_instanceData.worldMatrix * skin) * normal;
                    uv = texCoord;
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;
                in vec2 uv;
                in vec3 facing;

                // The order in which the pixels of a square of four go.
                float rank(vec2 pixel) {
                    vec2 odd = mod(floor(pixel), 2.0);
                    return mod(2.0 * odd.x + 3.0 * odd.y, 4.0);
                }

                void main() {
                    float threshold = (4.0 * rank(gl_FragCoord.xy) + rank(gl_FragCoord.xy / 2.0) + 0.5) / 16.0;
                    if (threshold > properties.opacity) discard;
                    outColor = vec4(properties.diffuseColor.rgb * texture(diffuseTexture, uv).rgb, 1.0);
                    outNormal = vec4(normalize(facing) * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(texture(emissionTexture, uv).rgb, 1.0);
                    outMaterial = vec4(0.0, 0.7, 1.0, 1.0);
                    outDecalMask = 0u;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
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
                    mat4 skin = mat4(1.0);
                    if (fyrox_instanceData.useSkeletalAnimation) {
                        skin = mat4(0.0);
                        for (int i = 0; i < 4; i++) {
                            skin += fyrox_boneMatrices.matrices[int(bones[i])] * weights[i];
                        }
                    }
                    gl_Position = fyrox_instanceData.worldViewProjection * skin * vec4(position, 1.0);
                }
            "#,
            fragment_shader: "void main() {}",
        ),
    ],
)
