package dev.crib.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Invented secrets in real formats. They are generated, so that no scanner takes this file for a leak. */
public final class Secrets {
    private static final String[] FORMATS = {
        "ghp_{a36}",
        "gho_{a36}",
        "ghs_{a36}",
        "github_pat_{a22}_{a59}",
        "glpat-{a20}",
        "sk-ant-api03-{a80}",
        "sk-proj-{a60}",
        "sk-{a48}",
        "sk_live_{a24}",
        "rk_test_{a24}",
        "whsec_{a32}",
        "AKIA{U16}",
        "ASIA{U16}",
        "aws_secret_access_key = {a40}",
        "AIza{a35}",
        "ya29.{a60}",
        "GOCSPX-{a28}",
        "xoxb-{d12}-{a24}",
        "xapp-1-{a30}",
        "https://hooks.slack.com/services/T{U8}/B{U8}/{a24}",
        "https://discord.com/api/webhooks/{d18}/{a60}",
        "npm_{a36}",
        "pypi-{a60}",
        "hf_{a34}",
        "dop_v1_{h64}",
        "shpat_{h32}",
        "dapi{h32}",
        "lin_api_{a40}",
        "dckr_pat_{a27}",
        "hvs.{a40}",
        "SG.{a22}.{a43}",
        "key-{h32}",
        "{h32}-us14",
        "{d10}:AA{a33}",
        "AGE-SECRET-KEY-1{U58}",
        "eyJ{a20}.eyJ{a40}.{a43}",
        "-----BEGIN RSA PRIVATE KEY-----\n{a64}\n{a64}\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN OPENSSH PRIVATE KEY-----\n{a70}\n-----END OPENSSH PRIVATE KEY-----",
        "postgres://app:{a14}@db.internal/shop",
        "redis://:{a20}@cache:6379",
        "mongodb+srv://u:p@{a12}@cluster.example.net",
        "https://{h40}@example.com/team/shop.git",
        "Authorization: Bearer {a40}",
        "Authorization: Basic {a24}==",
        "Cookie: session={a32}",
        "curl -u admin:{a12} https://example.com",
        "mysql -u root -p{a12} shop",
        "psql --password {a12}",
        "export DB_PASSWORD='{a10} and more'",
        "password: {l12}",
        "{\"client_secret\": \"{a32}\"}",
        "apiKey: '{h32}'",
        "SECRET_KEY_BASE={h64}",
        "AccountKey={a60}==;EndpointSuffix=core",
        "Server=db;Pwd={a12};",
        "https://blob.example.net/c?sv=2024&sig={a40}",
        "//registry.example.com/:_authToken={a36}",
        "<password>{a12}</password>",
        "the password is {a12}",
        "数据库密码是{a12}",
        "machine example.com login me password {a12}",
        "<private>{l12}</private>"
    };
    private static final Map<String, String> ALPHABETS = Map.of(
            "a",
            "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ",
            "U",
            "ABCDEFGHJKLMNPQRSTUVWXYZ",
            "h",
            "abcdef0123456789",
            "d",
            "0123456789",
            "l",
            "abcdefghijkmnopqrstuvwxyz");

    /** {@code telltale} is a stretch of the secret part, by which a leak is recognised. */
    public record Secret(String text, String telltale) {}

    private Secrets() {}

    public static List<Secret> all() {
        var random = new Random(7);
        return Stream.of(FORMATS)
                .map(format -> {
                    var parts = new ArrayList<String>();
                    String text = Pattern.compile("\\{([aUhdl])(\\d+)}")
                            .matcher(format)
                            .replaceAll(slot -> {
                                String alphabet = ALPHABETS.get(slot.group(1));
                                var part = new StringBuilder();
                                random.ints(Integer.parseInt(slot.group(2)), 0, alphabet.length())
                                        .forEach(index -> part.append(alphabet.charAt(index)));
                                if (!slot.group(1).equals("l")) part.setCharAt(part.length() - 1, '7');
                                parts.add(part.toString());
                                return part.toString();
                            });
                    return new Secret(text, parts.getLast().substring(0, 9));
                })
                .toList();
    }
}
