package dev.crib.base.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces secrets with a marker. Call it before cutting text: half a token no longer looks like one. */
public final class Redactor {
    public static final String MARK = "[redacted]";

    private static final Pattern REFERENCE = Pattern.compile(
            "(?i)[$%<{\\[(*&~…].*|\\.*/.*|x{3,}|\\.{3,}|(?:process\\.env|import\\.meta|os|env|self|this|config|cfg|settings|secrets|var|req|request|opts|options|args|user)\\.[\\w.]+"
                    + "|(?:true|false|null|nil|none|undefined|string|str|int|bool|boolean|number|bytes|any|required|optional|yes|no|await|new|password|secret|token)\\W*");
    private static final Pattern CODE = Pattern.compile("[A-Za-z_][\\w.:]*[(\\[<].*|[A-Za-z_]+(?:\\.[A-Za-z_]+)+,?");
    private static final String VALUE =
            "(?:\\\\?\"(?<a>[^\"\\n]{1,4096}?)\\\\?\"|'(?<b>[^'\\n]{1,4096})'|`?(?<c>[^\\s\"'`，。；]{1,4096}))(?<eol>(?=[ \\t\\r]*(?:\\n|\\z)))?";

    /** A word of a command line, unless it is a variable or has been redacted. */
    private static final String ARGUMENT = "(?<s>(?![$\\[])[^\\s\"']+)";

    /** The pattern is tried only on text that holds one of the lower-case {@code needles}. */
    private record Rule(List<String> needles, Pattern pattern, Function<Matcher, String> secretGroup) {}

    private static final List<Rule> RULES = List.of(
            rule("<private>", "(?is)(?<s><private>.*?(?:</private>|\\z))"),
            rule(
                    "-----begin",
                    "(?s)(?<s>-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|\\z))"),
            rule("private-lines:", "Private-Lines: \\d+\\s+(?<s>[A-Za-z0-9+/=\\s]{40,})"),
            token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\\w{20,}"),
            token("glpat- glrt- gldt- glptt- glsa_ glc_", "gl(?:pat-|rt-|dt-|ptt-|sa_|c_)[\\w.=-]{18,}"),
            token("sk-", "sk-(?:ant|proj|or|svcacct|admin)-[\\w-]{16,}|sk-(?=[\\w-]{0,200}[A-Za-z0-9]{20})[\\w-]{20,}"),
            token("_live_ _test_ whsec_", "[sr]k_(?:live|test)_[A-Za-z0-9]{12,}|whsec_[A-Za-z0-9+/=]{20,}"),
            token("akia asia", "A[KS]IA[A-Z0-9]{16}\\b"),
            token("aiza ya29. gocspx- 1//0", "AIza[\\w-]{30,}|ya29\\.[\\w.-]{20,}|GOCSPX-[\\w-]{20,}|1//0[\\w-]{30,}"),
            token("xox xapp-", "(?:xox[a-z]|xapp)-[A-Za-z0-9-]{10,}"),
            token(
                    "npm_ hf_ r8_ gsk_ xai- pplx- pypi- rubygems_",
                    "(?:npm_|hf_|r8_|gsk_|xai-|pplx-|rubygems_)[A-Za-z0-9]{30,}|pypi-[\\w-]{40,}"),
            token(
                    "_v1_ shpat_ shpss_ shpca_ dapi lin_api_ ntn_ sbp_ nfp_ pul- phx_ secret_",
                    "(?:do[opr]_v1_|shp(?:at|ss|ca)_|lin_api_|ntn_|sbp_|nfp_|pul-|phx_|secret_)[A-Za-z0-9]{32,}|dapi[a-f0-9]{32}"),
            token(
                    "dckr_pat_ hvs. sntry figd_ atatt dp. pmak- tskey- sq0 pscale_ sb_secret_ age-secret-key-",
                    "(?:dckr_pat_|hvs\\.|sntry[su]_|figd_|ATATT|dp\\.(?:pt|st)\\.|PMAK-|tskey-|sq0(?:atp|csp)-|pscale_(?:tkn|pw)_|sb_secret_|AGE-SECRET-KEY-)[\\w.=+/-]{20,}"),
            token("sg.", "SG\\.[\\w-]{16,}\\.[\\w-]{16,}"),
            token("key-", "key-[a-f0-9]{32}\\b"),
            token("-us", "[a-f0-9]{32}-us\\d\\d?\\b"),
            token(".atlasv1.", "\\w{14}\\.atlasv1\\.[\\w=-]{40,}"),
            token("eyj", "eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*"),
            rule(":aa", "(?<!\\d)(?<s>\\d{8,10}:AA[\\w-]{30,})"),
            rule("hooks.slack.com /api/webhooks/", "(?:hooks\\.slack\\.com/\\w+/|/api/webhooks/)(?<s>[\\w/-]{20,})"),
            rule("://", "://[^\\s/:@]{0,200}:(?<s>(?![$<{*\\[]|\\d+/)[^\\s\"']{1,300})@(?=[\\w\\[])"),
            rule("://", "://(?<s>[\\w-]{24,300})@"),
            rule("sig= signature=", "(?i)[?&](?:sig|(?:x-amz-|x-goog-)?signature)=(?<s>[\\w%+/=-]{20,})"),
            rule("bearer", "(?i)\\bbearer +(?<s>(?=[\\w.~+/=-]{0,200}\\d)[\\w.~+/=-]{12,})"),
            rule(
                    "authorization",
                    "(?i)authorization[\"']?\\s*[:=]\\s*[\"']?(?:basic|token|bearer|bot|apikey) +(?<s>[\\w.~+/=:-]{8,})"),
            rule("cookie:", "(?i)cookie: *(?<s>[\\w.-]+=[^\\n\"']{8,})"),
            rule("curl", "\\bcurl\\b[^\\n]{0,500}? (?:-u|--user)[ =]?[\"']?[^\\s:\"']{1,200}:" + ARGUMENT),
            rule("mysql mariadb", "\\b(?:mysql\\w*|mariadb)\\b[^\\n]{0,300}? -p[\"']?" + ARGUMENT),
            rule(
                    "sshpass redis-cli docker",
                    "(?:sshpass|redis-cli|docker login)\\b[^\\n]{0,200}? (?:-a|(?<!redis-cli.{0,200})-p) +[\"']?"
                            + ARGUMENT),
            rule("<password>", "(?i)<password>(?<s>(?![$\\[])[^<\\n]+)</"),
            rule("login", "\\bmachine \\S+\\s+login \\S+\\s+password (?<s>\\S+)"),
            rule("identified password", "(?i)(?:identified by|with password) '(?<s>[^'\\n]+)'"),
            assignment(
                    "passw passphrase _pass -pass pwd 密码 密碼 パスワード",
                    "p_;密パ-",
                    "pass(?:word|wd|phrase)|[_-]pass|[_;-]pwd|密[码碼]|パスワード",
                    true),
            assignment(
                    "secret token key credential _auth \"auth 密钥 金鑰 令牌",
                    "stcapeml_密金令",
                    "secret|token|credentials?|_auth|(?<=\")auth|密钥|金鑰|令牌|secret_key_base"
                            + "|(?:api|access|secret|private|account|auth|signing|encryption|master|license|app|client|subscription)[_ -]?key(?:-data)?",
                    false));

    private static final Needles NEEDLES =
            new Needles(RULES.stream().map(Rule::needles).toList());

    private Redactor() {}

    public static String redact(String text) {
        String clean = text;
        for (Rule rule : worthTrying(text)) clean = apply(rule, clean);
        return clean;
    }

    private static List<Rule> worthTrying(String text) {
        long found = NEEDLES.groupsIn(text);
        var rules = new ArrayList<Rule>();
        for (int i = 0; i < RULES.size(); i++) {
            if ((found >>> i & 1) == 1) rules.add(RULES.get(i));
        }
        return rules;
    }

    public static boolean holdsSecret(String text) {
        return !redact(text).equals(text);
    }

    /** Stricter, for source code, which is full of short made-up passwords: only what is long and looks random. */
    public static boolean holdsCredential(String text) {
        for (Rule rule : worthTrying(text)) {
            if (rule.equals(RULES.getFirst())) continue;
            for (Matcher match = rule.pattern().matcher(text); match.find(); ) {
                String group = rule.secretGroup().apply(match);
                if (!group.isEmpty() && looksRandom(match.group(group))) return true;
            }
        }
        return false;
    }

    private static boolean looksRandom(String secret) {
        return secret.length() >= 12
                && secret.chars().anyMatch(Character::isDigit)
                && !secret.matches("(?is).*(example|dummy|fake|changeme|placeholder).*");
    }

    /** A copy with every string redacted, each as the value of its key. */
    public static JsonNode redact(JsonNode node) {
        if (node.isTextual()) return TextNode.valueOf(redact(node.asText()));
        if (node.isArray()) return Json.arrayOf(node.valueStream().map(Redactor::redact));
        if (!node.isObject()) return node;
        ObjectNode clean = Json.object();
        node.forEachEntry((key, value) -> {
            JsonNode cleanValue = redact(value);
            boolean secretByName =
                    cleanValue.isValueNode() && holdsSecret(key + "='" + Text.clip(cleanValue.asText(), 100) + "'");
            clean.set(key, secretByName ? TextNode.valueOf(MARK) : cleanValue);
        });
        return clean;
    }

    private static String apply(Rule rule, String text) {
        var clean = new StringBuilder();
        int copied = 0;
        for (Matcher match = rule.pattern().matcher(text); match.find(); ) {
            String group = rule.secretGroup().apply(match);
            if (group.isEmpty()) continue;
            clean.append(text, copied, match.start(group)).append(MARK);
            copied = match.end(group);
        }
        return copied == 0 ? text : clean.append(text, copied, text.length()).toString();
    }

    private static Rule rule(String needles, String regex) {
        return new Rule(List.of(needles.split(" ")), Pattern.compile(regex), _ -> "s");
    }

    private static Rule token(String needles, String regex) {
        return rule(needles, "(?<![A-Za-z0-9])(?<s>" + regex + ")");
    }

    private static Rule assignment(String needles, String initials, String names, boolean chosenByPerson) {
        String separator =
                "(?<sep>\\\\?[\"']?[ \\t]{0,20}(?::=|=>|=(?!=)|:(?!:)|：|是|为|為|は)[ \\t]{0,20}| is:? | (?<=--[\\w-]{3,30} ))";
        // The look-ahead spares the engine from trying every name at most places.
        Pattern pattern = Pattern.compile("(?i)(?=[" + initials + "])(?:" + names + ")" + separator + VALUE);
        return new Rule(List.of(needles.split(" ")), pattern, match -> assignedSecret(match, chosenByPerson));
    }

    /** The group that holds the value, or "" when it is code or prose about a secret and not the secret. */
    private static String assignedSecret(Matcher match, boolean chosenByPerson) {
        String group = match.group("a") != null ? "a" : match.group("b") != null ? "b" : "c";
        String value = match.group(group);
        String separator = match.group("sep");
        boolean quoted = !group.equals("c");
        if (REFERENCE.matcher(value).matches()
                || (!quoted && CODE.matcher(value).matches())) return "";
        boolean mixed = value.chars().anyMatch(Character::isDigit)
                && value.chars().anyMatch(c -> c < 128 && Character.isLetter(c));
        boolean literal = quoted || separator.equals("=") || separator.equals(" ");
        if (chosenByPerson) {
            boolean setting = separator.strip().equals(":") && match.group("eol") != null;
            boolean plausible = literal || mixed || setting || value.matches("\\d+\\W?|[!-~]*[@#$%^&*!][!-~]+");
            return value.length() >= 3 && plausible ? group : "";
        }
        return value.length() >= 8 && !value.contains(" ") && (mixed || literal || value.length() >= 24) ? group : "";
    }
}
