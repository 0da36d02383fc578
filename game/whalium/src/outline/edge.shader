(
    name: "WhaliumEdge",
    resources: [
        (name: "mask", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([(name: "toClip", kind: Matrix4()), (name: "widest", kind: Int())]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Edge",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 position;

                void main() {
                    gl_Position = properties.toClip * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 colour;

                // A pixel outside every prop takes the colour of the nearest one that reaches it.
                void main() {
                    ivec2 here = ivec2(gl_FragCoord.xy);
                    ivec2 last = textureSize(mask, 0) - 1;
                    if (texelFetch(mask, here, 0).a > 0.0) {
                        discard;
                    }
                    for (int ring = 1; ring <= properties.widest; ++ring) {
                        int slant = int(float(ring) * 0.7071 + 0.5);
                        ivec2 ways[4] = ivec2[4](ivec2(ring, 0), ivec2(0, ring), ivec2(slant, slant), ivec2(slant, -slant));
                        for (int i = 0; i < 8; ++i) {
                            ivec2 there = here + (i < 4 ? ways[i] : -ways[i - 4]);
                            vec4 found = texelFetch(mask, clamp(there, ivec2(0), last), 0);
                            if (found.a * 255.0 > float(ring) + 0.5) {
                                colour = vec4(found.rgb, 1.0);
                                return;
                            }
                        }
                    }
                    discard;
                }
            "#,
        ),
    ],
)
