// The static site has no decoder for HEIC, but the browsers of the phones that make such photos do.

/** The file as JPEG, or as it is. @param {File} file */
export async function withoutHeic(file) {
  if (!/^ftyp(hei[cx]|mif1)$/.test(await file.slice(4, 12).text())) return file;
  try {
    const picture = await createImageBitmap(file);
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
    return await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
  } catch {
    return file; // the back end says why it cannot be read
  }
}
