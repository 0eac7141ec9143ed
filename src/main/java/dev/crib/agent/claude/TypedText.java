package dev.crib.agent.claude;

import dev.crib.agent.Injection;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Separates what a person typed from the machine text that arrives in the same place. */
public final class TypedText {
    private static final Pattern MACHINE_SPAN = Pattern.compile(
            "(?s)<(" + Injection.TAG
                    + "|system-reminder|ide_\\w+|local-command-\\w+|bash-std\\w+|task-notification|teammate-message|[\\w-]+-hook|available-deferred-tools)(?: [^>]{0,500})?>.*?(?:</\\1>|\\z)");
    private static final List<String> MACHINE_OPENINGS = List.of(
            "This session is being continued from",
            "Caveat: The messages below",
            "Base directory for this skill",
            "Stop hook feedback",
            "Operation stopped by hook",
            "[Request interrupted",
            "<bash-input>");
    private static final Set<String> NOT_ABOUT_THE_WORK = Text.wordSet("""
            clear compact exit quit help ide model config status cost context usage login logout resume mcp plugin plugins
            permissions agents hooks doctor memory theme effort fast rename export rewind tasks add-dir terminal-setup

            """);

    private TypedText() {}

    /** "" if none of it was typed. A slash command reads as it was typed. */
    public static String of(String content) {
        // Older clients add a sentence of their own after the tag.
        if (content.startsWith("<task-notification>")) return "";
        String text = withoutMachineSpans(content).strip();
        if (MACHINE_OPENINGS.stream().anyMatch(text::startsWith)) return "";
        if (text.startsWith("<command-"))
            text = (between(text, "command-name") + " " + between(text, "command-args")).strip();
        String command = text.startsWith("/") ? text.substring(1).split("\\s", 2)[0] : "";
        boolean ours = SlashCommands.NAMES.contains(command) || command.startsWith("crib:");
        return ours || NOT_ABOUT_THE_WORK.contains(command) ? "" : text;
    }

    public static String withoutMachineSpans(String text) {
        return text.indexOf('<') < 0 ? text : MACHINE_SPAN.matcher(text).replaceAll("");
    }

    private static String between(String text, String tag) {
        int start = text.indexOf("<" + tag + ">");
        int end = text.lastIndexOf("</" + tag + ">");
        return start < 0 || end < start ? "" : text.substring(start + tag.length() + 2, end);
    }
}
