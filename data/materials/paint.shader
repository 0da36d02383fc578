// Paints a scaled unit cube in metres, so that a part of any size keeps its tiles and its edges.
(
    name: "Paint",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                // The light that it gives off, as a share of its colour.
                (name: "glow", kind: Float(value: 0.0)),
                // Tiles, bricks or panes: their size, the seam between them, the shift of every second row as a
                // share of one, and how much their shades differ.
                (name: "cell", kind: Vector2(value: (1.0, 1.0))),
                (name: "seam", kind: Float(value: 0.0)),
                (name: "seamColour", kind: Color(r: 0, g: 0, b: 0, a: 255)),
                (name: "stagger", kind: Float(value: 0.0)),
                (name: "mottle", kind: Float(value: 0.0)),
                // A band round each face: its width, and how many dark stripes it has to the metre.
                (name: "edge", kind: Float(value: 0.0)),
                (name: "edgeColour", kind: Color(r: 0, g: 0, b: 0, a: 255)),
                (name: "stripes", kind: Float(value: 0.0)),
                // A wall has another colour up to this height.
                (name: "dado", kind: Float(value: -100.0)),
                (name: "dadoColour", kind: Color(r: 0, g: 0, b: 0, a: 255)),
                // It is drawn this much larger on each side.
                (name: "grow", kind: Vector3(value: (0.0, 0.0, 0.0))),
                // Only its seams and edges are drawn.
                (name: "isHollow", kind: Bool(value: false)),
                // It is part of the building: its cells line up with its neighbours', it darkens towards the
                // floor, and below that it has the glow of a pit.
                (name: "isFixed", kind: Bool(value: false)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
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
                layout(location = 2) in vec3 normal;
                // On the face: from its middle, and from where its cells begin.
                out vec4 place;
                out float height;
                flat out vec2 reach;
                flat out vec3 facing;

                vec2 onFace(vec3 vector) {
                    return abs(normal.y) > 0.5 ? vector.xz : abs(normal.x) > 0.5 ? vector.zy : vector.xy;
                }

                void main() {
                    mat4 world = fyrox_instanceData.worldMatrix;
                    vec3 size = vec3(length(world[0].xyz), length(world[1].xyz), length(world[2].xyz));
                    vec3 grown = size + 2.0 * properties.grow;
                    vec3 metres = position * grown;
                    vec3 origin = properties.isFixed ? world[3].xyz : grown / 2.0;
                    place = vec4(onFace(metres), onFace(metres + origin));
                    reach = onFace(grown) / 2.0;
                    height = (world * vec4(position, 1.0)).y;
                    facing = normalize(mat3(world) * normal);
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(metres / size, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;
                in vec4 place;
                in float height;
                flat in vec2 reach;
                flat in vec3 facing;

                void main() {
                    vec2 pixel = fwidth(place.xy) + 1e-5;
                    vec2 cells = place.zw / properties.cell;
                    cells.x += properties.stagger * floor(cells.y);
                    // How much of the pixel a seam covers, and how much an edge.
                    vec2 toSeam = abs(cells - floor(cells + 0.5)) * properties.cell;
                    vec2 seams = clamp((properties.seam / 2.0 - toSeam) / pixel + 0.5, vec2(0.0), min(properties.seam / pixel, 1.0));
                    vec2 edges = clamp((properties.edge - reach + abs(place.xy)) / pixel + 0.5, vec2(0.0), min(properties.edge / pixel, 1.0));
                    float seam = max(seams.x, seams.y);
                    float edge = max(edges.x, edges.y);
                    if (properties.isHollow && max(seam, edge) < 0.4) discard;

                    bool isSide = abs(facing.y) < 0.5;
                    float shade = fract(dot(floor(cells), floor(cells.yx) * 0.173 + vec2(0.371, 0.619)));
                    vec3 colour = isSide && height < properties.dado ? properties.dadoColour.rgb : properties.colour.rgb;
                    colour = mix(colour * (1.0 - properties.mottle * shade), properties.seamColour.rgb, seam * properties.seamColour.a);
                    float stripe = step(0.5, fract((place.x + place.y) * properties.stripes));
                    colour = mix(colour, mix(properties.edgeColour.rgb, vec3(0.15, 0.16, 0.2), stripe), edge);
                    float glow = properties.glow;
                    if (properties.isFixed && isSide) {
                        float depth = clamp(-height / 3.0, 0.0, 1.0);
                        colour *= mix(0.72, 1.0, clamp(height / 0.9, 0.0, 1.0));
                        colour = height < -0.03 ? mix(colour * 0.45, vec3(1.0, 0.27, 0.55), 0.15 + 0.75 * depth) : colour;
                        glow += depth;
                    }
                    outColor = vec4(colour, 1.0);
                    outNormal = vec4(facing * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(vec3(glow), 1.0);
                    outMaterial = vec4(0.0, 1.0, 1.0, 1.0);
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

                void main() {
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: "void main() {}",
        ),
    ],
)
