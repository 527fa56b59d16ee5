// Turns the sum of the samples into sRGB.
uniform sampler2D sum;

out vec4 colour;

void main() {
  vec3 c = texelFetch(sum, ivec2(gl_FragCoord.xy), 0).rgb;
  colour = vec4(mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)), 1.0);
}
