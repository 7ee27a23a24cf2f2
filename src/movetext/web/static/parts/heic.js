// The static site has no decoder for HEIC, but the browsers of the phones that make such photos do.

const MOST_PIXELS = 16_000_000; // of a canvas on iOS

/** The file as JPEG, or as it is. @param {File} file */
export async function withoutHeic(file) {
  if (!/^ftyp(hei[cx]|mif1)$/.test(await file.slice(4, 12).text())) return file;
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / picture.width / picture.height));
    const canvas = new OffscreenCanvas(Math.floor(picture.width * scale), Math.floor(picture.height * scale));
    const context = canvas.getContext("2d");
    if (!context) return file;
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
  } catch {
    return file; // the back end says why it cannot be read
  }
}
