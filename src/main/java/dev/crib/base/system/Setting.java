package dev.crib.base.system;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.util.Arrays;

/** Every setting, with its default and the values that it takes. */
public enum Setting {
    SERVICE("service", "on", "on|off", "Start the background service on demand."),
    CAPTURE_EVERY(
            "capture.every",
            "1",
            "\\d{1,4}",
            "Turns between updates of a session's record; 0 waits for compaction or exit."),
    BRIEFING_TOKENS("briefing.tokens", "500", "0|[1-9]\\d{2,3}", "Size of the briefing, from 100; 0 turns it off."),
    CONCISE("concise", "off", "on|off", "Add a line to the briefing that asks for short replies."),
    HANDOFF_DAYS("handoff.days", "7", "[1-9]\\d{0,3}", "Days until an open handoff expires."),
    RECALL("recall", "on", "on|off", "Add matching memories to prompts."),
    LEARN("learn", "on", "on|off", "Detect lessons, and point out prompts that may be worth saving."),
    CORRECTION_PHRASES(
            "correction.phrases", "", ".*", "Your own phrases that mark something as lasting, separated by commas."),
    REFLECT_AUTO(
            "reflect.auto",
            "off",
            "on|off",
            "Let the service have a model read each conversation once it is idle. You pay for the calls."),
    REFLECT_DAILY_TOKENS(
            "reflect.daily-tokens", "200000", "\\d{1,9}", "Tokens that the service may spend on that in a day."),
    REFLECT_COMMAND(
            "reflect.command",
            "",
            ".*",
            "A shell command that reads a pack and prints the answer. The default is your Claude Code, on Haiku."),
    GUARD_SENSITIVE_FILES(
            "guard.sensitive-files", "ask", "warn|ask|deny|off", "On writing .env files, keys and credentials."),
    GUARD_SENSITIVE_PATHS(
            "guard.sensitive-paths", "", ".*", "More files to treat so, as patterns separated by commas."),
    GUARD_PUSH_SECRETS("guard.push-secrets", "ask", "warn|ask|deny|off", "On pushing commits that add a secret."),
    GUARD_FORCE_PUSH("guard.force-push", "ask", "warn|ask|deny|off", "On a force push to the default branch."),
    SYNC_CONVERSATIONS(
            "sync.conversations", "off", "on|off", "Let condensed conversations travel, not only their summaries."),
    SYNC_INCLUDE(
            "sync.include", "", ".*", "More files and folders of Claude Code's folder to sync, separated by commas."),
    SYNC_EXCLUDE(
            "sync.exclude",
            "",
            ".*",
            "Patterns not to sync, separated by commas, such as settings.json or skills/private.");

    public final String key;
    public final String fallback;
    public final String description;
    private final String values;

    Setting(String key, String fallback, String values, String description) {
        this.key = key;
        this.fallback = fallback;
        this.values = values;
        this.description = description;
    }

    public static Setting named(String key) {
        return Arrays.stream(values())
                .filter(setting -> setting.key.equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new CribException("There is no setting \"" + key + "\". `crib config` lists them."));
    }

    public String variable() {
        return "CRIB_" + name();
    }

    /** The value in its usual spelling; {@code source} says where it was found, for the error. */
    String checked(String value, String source) {
        String spelled = value.strip();
        if (!values.equals(".*")) spelled = Text.lower(spelled);
        if (values.endsWith("off"))
            spelled = spelled.replaceAll("^(true|yes|1|on)$", values.startsWith("on") ? "on" : fallback)
                    .replaceAll("^(false|no|0)$", "off");
        if (spelled.matches(values)) return spelled;
        String expected = values.contains("\\d") ? "a whole number" : values.replace("|", " or ");
        throw new CribException("\"" + value + "\" (" + source + ") is not a value for " + key + ". Use " + expected
                + ": " + description);
    }
}
