export function download(title: string, extension: string, content: Blob) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = `${title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'export'}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
