// A plain three.js viewer. Only a shot with a `change` touches what the loader made.
import * as THREE from "three";
import { GLTFLoader } from "addons/loaders/GLTFLoader.js";

const { width, height, eye, forward, up, fieldOfView, shots } = await (
  await fetch("/files/shots.json")
).json();

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(width, height);
const camera = new THREE.PerspectiveCamera(fieldOfView, width / height, 4, 4000);
camera.position.fromArray(eye);
camera.up.fromArray(up);
camera.lookAt(new THREE.Vector3(...forward).add(camera.position));

// The colours of the sun and the sky in `render`, whose sun is behind the camera here.
const sun = new THREE.DirectionalLight(new THREE.Color(1.44, 1.26, 0.96), 0.85 * Math.PI);
sun.position.fromArray(forward).negate();
const sky = new THREE.HemisphereLight(
  new THREE.Color(0.26, 0.38, 0.6),
  new THREE.Color(0.3, 0.24, 0.2),
  Math.PI,
);

/** The atlas as it would be with no padding: black wherever no face lies. */
function withoutPadding(meshes) {
  const map = meshes[0].material.map;
  const target = new THREE.WebGLRenderTarget(map.image.width, map.image.height, {
    colorSpace: THREE.SRGBColorSpace,
    depthBuffer: false,
    generateMipmaps: true,
    minFilter: map.minFilter,
  });
  const material = new THREE.MeshBasicMaterial({ map, side: THREE.DoubleSide });
  const flat = new THREE.Scene();
  for (const { geometry } of meshes) {
    const { uv } = geometry.attributes;
    const copy = new THREE.BufferGeometry().setIndex(geometry.index).setAttribute("uv", uv);
    copy.setAttribute("position", uv).boundingSphere = new THREE.Sphere(undefined, 2);
    flat.add(new THREE.Mesh(copy, material));
  }
  renderer.setRenderTarget(target);
  renderer.render(flat, new THREE.OrthographicCamera(0, 1, 1, 0, -1, 1));
  renderer.setRenderTarget(null);
  return target.texture;
}

function setMap(meshes, map) {
  for (const mesh of meshes) mesh.material = Object.assign(mesh.material.clone(), { map });
}

const changes = {
  // White for land, and black for all else.
  mask(land, water) {
    for (const mesh of land) mesh.material = new THREE.MeshBasicMaterial();
    for (const mesh of water) mesh.material = new THREE.MeshBasicMaterial({ color: 0 });
  },
  flipped(land) {
    const map = land[0].material.map.clone();
    map.repeat.y = -1;
    map.offset.y = 1;
    setMap(land, map);
  },
  unpadded: (land) => setMap(land, withoutPadding(land)),
};

const loaded = {};
for (const { file, change, name } of shots) {
  loaded[file] ??= await new GLTFLoader().loadAsync(`/files/${file}`);
  const scene = new THREE.Scene().add(loaded[file].scene.clone(), sun, sky);
  scene.background = new THREE.Color(change === "mask" ? 0 : 0x9cc0dc);
  const [land, water] = [[], []];
  scene.traverse((object) => {
    if (object.isMesh) (object.geometry.userData.role === "water" ? water : land).push(object);
  });
  changes[change]?.(land, water);
  renderer.render(scene, camera);
  const body = await new Promise((resolve) => renderer.domElement.toBlob(resolve));
  await fetch(`/shot/${name}.png`, { method: "POST", body });
}
