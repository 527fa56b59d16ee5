// Usage: node validate.js FILE.glb...
// Fails if the Khronos validator has an error or a warning for any of the files.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  if (issues.numErrors + issues.numWarnings === 0) continue;
  process.exitCode = 1;
  for (const { severity, code, message, pointer } of issues.messages) {
    if (severity <= 1) console.error(`${file}: ${code} at ${pointer}: ${message}`);
  }
}
