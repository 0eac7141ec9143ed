package dev.crib.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;

/** Hashes and short ids. */
public final class Ids {
    // The first character is never a hex digit, so a note's id cannot be taken for a session's.
    private static final String FIRST = "ghjkmnpqrstvwxyz";
    private static final String REST = "0123456789abcdefghjkmnpqrstvwxyz";

    private Ids() {}

    public static String hash(String text) {
        return hash(text.getBytes(UTF_8));
    }

    public static String hash(byte[] bytes) {
        return HexFormat.of().formatHex(sha256(bytes), 0, 8);
    }

    /** The same seed gives the same id on every machine. */
    public static String derived(String seed) {
        byte[] digest = sha256(seed.getBytes(UTF_8));
        var id = new StringBuilder().append(FIRST.charAt(digest[0] & 15));
        for (int i = 1; i < 8; i++) id.append(REST.charAt(digest[i] & 31));
        return id.toString();
    }

    public static String random() {
        return derived(UUID.randomUUID().toString());
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
