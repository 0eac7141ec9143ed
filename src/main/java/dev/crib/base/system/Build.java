package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.io.StringReader;
import java.util.Properties;

/** Facts that are fixed when Crib is built. */
public final class Build {
    private static final Properties PROPERTIES = load();
    public static final String VERSION = requireNonNull(PROPERTIES.getProperty("version"));

    /** Grows with every build, so that a newer program can tell an older service. */
    public static final long STAMP = Long.parseLong(PROPERTIES.getProperty("stamp"));

    private Build() {}

    /** A text file that is packaged with the program. */
    public static String resource(String name) {
        return Io.get(() -> {
            try (InputStream in = requireNonNull(Build.class.getResourceAsStream("/" + name), name)) {
                return new String(in.readAllBytes(), UTF_8);
            }
        });
    }

    private static Properties load() {
        var properties = new Properties();
        Io.run(() -> properties.load(new StringReader(resource("build.properties"))));
        return properties;
    }
}
