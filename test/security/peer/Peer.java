import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AsconAEAD128;
import org.bouncycastle.crypto.engines.AsconEngine;
import org.bouncycastle.crypto.engines.ElephantEngine;
import org.bouncycastle.crypto.engines.ElephantEngine.ElephantParameters;
import org.bouncycastle.crypto.engines.XoodyakEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/**
 * Bouncy Castle behind a line of input and a line of output, with all bytes in hex.
 *
 * <pre>
 * encrypt,ALGORITHM,KEY,NONCE,AD,TEXT     ok,OUTPUT
 * decrypt,ALGORITHM,KEY,NONCE,AD,TEXT     ok,OUTPUT or refused
 * time,ALGORITHM,KEY,NONCE,AD,TEXT,MS     ok,NANOSECONDS for each encryption
 * </pre>
 *
 * Anything else that it throws gives "failed," and the exception.
 */
public final class Peer {
    private static final HexFormat HEX = HexFormat.of();

    /** Keeps the compiler from dropping timed work. */
    private static volatile byte[] lastOutput;

    private record Job(AEADCipher cipher, byte[] key, byte[] nonce, byte[] ad, byte[] text) {
        byte[] run(boolean encrypts) throws InvalidCipherTextException {
            cipher.init(encrypts, new ParametersWithIV(new KeyParameter(key), nonce));
            cipher.processAADBytes(ad, 0, ad.length);
            byte[] out = new byte[cipher.getOutputSize(text.length)];
            int length = cipher.processBytes(text, 0, text.length, out, 0);
            length += cipher.doFinal(out, length);
            return length == out.length ? out : Arrays.copyOf(out, length);
        }
    }

    private Peer() {}

    @SuppressWarnings("deprecation")
    private static AEADCipher asconV12(String name) {
        return new AsconEngine(AsconEngine.AsconParameters.valueOf(name));
    }

    private static AEADCipher cipherNamed(String name) {
        return switch (name) {
            case "dumbo" -> new ElephantEngine(ElephantParameters.elephant160);
            case "jumbo" -> new ElephantEngine(ElephantParameters.elephant176);
            case "delirium" -> new ElephantEngine(ElephantParameters.elephant200);
            case "xoodyak" -> new XoodyakEngine();
            case "ascon-aead128" -> new AsconAEAD128();
            case "ascon128-v12" -> asconV12("ascon128");
            case "ascon128a-v12" -> asconV12("ascon128a");
            default -> throw new IllegalArgumentException("There is no algorithm " + name + ".");
        };
    }

    private static double nanosecondsEach(Job job, long milliseconds)
            throws InvalidCipherTextException {
        long start = System.nanoTime();
        long calls = 0;
        long elapsed;
        do {
            // Batches grow, so that reading the clock costs nothing.
            for (long left = 1 + calls / 8; left > 0; left--, calls++) {
                job.nonce()[0]++;
                lastOutput = job.run(true);
            }
            elapsed = System.nanoTime() - start;
        } while (elapsed < milliseconds * 1_000_000);
        return (double) elapsed / calls;
    }

    private static String answer(String[] words) throws InvalidCipherTextException {
        Job job = new Job(cipherNamed(words[1]), HEX.parseHex(words[2]), HEX.parseHex(words[3]),
                HEX.parseHex(words[4]), HEX.parseHex(words[5]));
        return switch (words[0]) {
            case "encrypt" -> HEX.formatHex(job.run(true));
            case "decrypt" -> HEX.formatHex(job.run(false));
            case "time" -> Double.toString(nanosecondsEach(job, Long.parseLong(words[6])));
            default -> throw new IllegalArgumentException("There is no request " + words[0] + ".");
        };
    }

    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            try {
                System.out.println("ok," + answer(line.split(",", -1)));
            } catch (InvalidCipherTextException forgery) {
                System.out.println("refused");
            } catch (RuntimeException | LinkageError failure) {
                // Its Elephant reports a wrong tag as an illegal argument.
                boolean isForgery = "Mac does not match".equals(failure.getMessage());
                System.out.println(isForgery ? "refused" : "failed," + failure);
            }
        }
    }
}
