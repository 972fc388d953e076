/** The way to this page from a phone. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { renderSVG } from "uqr";

function QrCode({ address }: { readonly address: string }): JSX.Element {
  // A scanner needs four blank modules around the code.
  const image = useMemo(() => encodeURIComponent(renderSVG(address, { border: 4 })), [address]);
  return (
    <figure>
      <img class="qr" src={`data:image/svg+xml,${image}`} alt={`QR code of ${address}`} />
      <figcaption>Scan to open {address}</figcaption>
    </figure>
  );
}

export function Phone({ addresses }: { readonly addresses: readonly string[] }): JSX.Element {
  return (
    <div id="phone">
      {addresses.map((address) => (
        <QrCode key={address} address={address} />
      ))}
      {addresses.length === 0 && (
        <small>
          A phone cannot reach this address. Start the page with <code>npm run web -- --host</code>,
          and a QR code appears.
        </small>
      )}
    </div>
  );
}
