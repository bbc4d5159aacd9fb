// Turns points into animated sprites, streaks or ribbons.
struct Spark { float3 position : POSITION; float3 velocity : VELOCITY; float2 life : LIFE; uint style : STYLE; };
struct Corner { float4 position : SV_Position; float4 colour : COLOR; float4 uv : TEXCOORD0; float blend : TEXCOORD1; };
struct Style { float4 colours[3]; float2 sizes; uint2 frames; float spin; uint shape; float2 unused; };
struct Axes { float3 across; float3 up; };

cbuffer View : register(b0) { float4x4 toClip; float3 eye; float shutter; float3 gravity; float nearFade; };
StructuredBuffer<Style> styles : register(t1);

static const uint SPRITE = 0, STREAK = 1, RIBBON = 2;
static const float2 SQUARE[4] = { float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1) };
static Style style;
static float age;

Style styleOf(StructuredBuffer<Style> table, uint index) { return table[index & 255]; }
float4 colourAt(float t) {
  if (t < 0.5) return lerp(style.colours[0], style.colours[1], t * 2);
  return lerp(style.colours[1], style.colours[2], t * 2 - 1);
}
float2 cellOf(uint frame, float2 corner) {
  frame %= style.frames.x * style.frames.y;
  return (float2(frame % style.frames.x, frame / style.frames.x) + corner * 0.5 + 0.5) / style.frames;
}
Axes facing(float3 position, float3 up) {
  float3 view = normalize(eye - position);
  Axes axes;
  axes.across = normalize(cross(up, view));
  axes.up = cross(view, axes.across);
  return axes;
}
void spin(inout Axes axes, float angle) {
  Axes old = axes;
  axes.across = cos(angle) * old.across + sin(angle) * old.up;
  axes.up = cos(angle) * old.up - sin(angle) * old.across;
}

Corner cornerAt(float3 world, float2 corner, float t) {
  float frame;
  Corner c;
  c.blend = modf(t * style.frames.x * style.frames.y, frame);
  c.position = mul(toClip, float4(world, 1));
  c.colour = colourAt(t);
  c.colour.a *= saturate(c.position.w / nearFade);
  c.uv = float4(cellOf(uint(frame), corner), cellOf(uint(frame) + 1, corner));
  return c;
}

void quad(float3 centre, Axes axes, float2 size, inout TriangleStream<Corner> stream) {
  [unroll] for (int i = 0; i < 4; ++i) {
    float2 offset = SQUARE[i] * size;
    stream.Append(cornerAt(centre + offset.x * axes.across + offset.y * axes.up, SQUARE[i], age));
  }
  stream.RestartStrip();
}
void ribbon(Spark spark, float width, inout TriangleStream<Corner> stream) {
  for (int joint = 0; joint < 4; ++joint) {
    Axes axes = facing(spark.position, spark.velocity);
    for (int side = -1; side <= 1; side += 2)
      stream.Append(cornerAt(spark.position + axes.across * side * width, float2(side, joint / 1.5 - 1), age));
    spark.position -= spark.velocity * shutter;
    spark.velocity -= gravity * shutter;
    width *= 0.7;
  }
  stream.RestartStrip();
}

[maxvertexcount(8)]
void main(point Spark sparks[1], inout TriangleStream<Corner> stream) {
  Spark spark = sparks[0];
  age = spark.life.x / spark.life.y;
  if (age >= 1) return;
  style = styleOf(styles, spark.style);
  float size = lerp(style.sizes.x, style.sizes.y, age);
  Axes axes = facing(spark.position, style.shape == SPRITE ? float3(0, 1, 0) : spark.velocity);
  switch (style.shape) {
    case 0:
      spin(axes, style.spin * spark.life.x);
      quad(spark.position, axes, size, stream);
      break;
    case 1:
      quad(spark.position, axes, float2(size, size + length(spark.velocity) * shutter), stream);
      break;
    default:
      ribbon(spark, size, stream);
      break;
  }
}
