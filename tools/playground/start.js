// Starts the page's script, which is stored with gzip, since a static host may not compress it.

import { version } from "built:version";

try {
  const { body } = await fetch(`playground.bin?${version}`);
  const script = new Response(body?.pipeThrough(new DecompressionStream("gzip")),
    { headers: { "Content-Type": "text/javascript" } });
  await import(URL.createObjectURL(await script.blob()));
} catch (fault) {
  document.body.textContent = `The playground did not load (${fault}). It needs a recent browser.`;
}
