// Draws a shadow map.
void main() {}
