// A part's files: a line of JSON with their names and sizes, and then their contents.

/**
 * The files stay in the one buffer. A zip would be unpacked by Python, slowly and with many copies.
 * @param {{FS: {mkdirTree: (path: string) => void, writeFile: (...given: unknown[]) => void}, _api: {sitePackages: string}}} python
 * @param {Uint8Array} bytes
 */
export function install({ FS, _api: { sitePackages } }, bytes) {
  let at = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${sitePackages}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
