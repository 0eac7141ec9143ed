package dev.crib.base.text;

import java.util.regex.Pattern;

/** Files that usually hold secrets. */
public final class SensitiveFiles {
    private static final Pattern SENSITIVE = Pattern.compile(
            "\\.env(?:[._-].+)?|\\.envrc|.+\\.env|.+\\.(?:pem|key|p12|pfx|jks|keystore|ppk)|id_(?:rsa|dsa|ecdsa|ed25519)(?:_\\w+)?|\\.?(?:.+[._-])?(?:credentials?|secrets?)(?:\\.(?:json|ya?ml|toml|ini|xml|txt|properties|csv))?"
                    + "|\\.(?:netrc|pgpass|pypirc|npmrc|htpasswd)|service[-_]?account.*\\.json|kubeconfig");
    private static final Pattern EXAMPLE = Pattern.compile(
            "(?:^|[._-])(?:example|sample|template|tmpl|dist|defaults?|schema)(?:$|[._-])|\\.(?:[jt]sx?|py|go|rs|java|md)$");

    private SensitiveFiles() {}

    public static boolean includes(String path) {
        String name = Text.lower(Text.fileName(path));
        return name.length() < 256
                && SENSITIVE.matcher(name).matches()
                && !EXAMPLE.matcher(name).find();
    }
}
