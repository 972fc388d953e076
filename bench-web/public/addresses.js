// The site's addresses on the local network, for the QR code. `npm run web` serves the real ones.
export default [];
