package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.LiveSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Words the notices in a session's mailbox. Those that do not fit stay for its next hook. */
public final class Notices {
    private static final int BUDGET = 5000;
    private static final int LONGEST_HANDOFF = 4000;
    private static final int MOST_LINES = 8;
    private static final int MOST_DIFFED_LINES = 2000;

    /** The text, and the claims to settle once it is known whether it was printed. */
    public record Delivery(Message message, List<Mailboxes.Claim> claims) {
        public static final Delivery NONE = new Delivery(Message.NONE, List.of());
    }

    private Notices() {}

    /** {@code known} gives the versions that the session has already seen, or wrote itself. */
    public static Delivery take(
            Mailboxes mailboxes, LiveSession window, Supplier<Map<String, String>> known, int room) {
        List<Mailboxes.Claim> claims = mailboxes.claim(window.session());
        if (claims.isEmpty()) return Delivery.NONE;
        Map<String, String> versions = known.get();
        Message message = Message.NONE;
        var taken = new ArrayList<Mailboxes.Claim>();
        for (Mailboxes.Claim claim : claims) {
            ObjectNode notice = claim.notice();
            if (notice.isEmpty() || Json.text(notice, "version").equals(versions.get(Json.text(notice, "id")))) {
                claim.delivered();
                continue;
            }
            Message longer = (message.isEmpty()
                            ? new Message("Changed outside this conversation:", List.of())
                            : message)
                    .and(word(notice, window));
            if (longer.text().length() > Math.min(room, BUDGET)) {
                claim.release();
            } else {
                message = longer;
                taken.add(claim);
            }
        }
        return new Delivery(message, taken);
    }

    private static Message word(ObjectNode notice, LiveSession window) {
        if (notice.has("text")) return new Message("- " + Json.text(notice, "text"), List.of());
        if (notice.has("count"))
            return new Message(
                    "- " + notice.path("count").asInt() + " notes changed at once. `crib list` shows the newest.",
                    List.of());
        String label = Json.text(notice, "label");
        String before = Json.text(notice, "before");
        String after = Json.text(notice, "after");
        String branch = Json.text(notice, "branch");
        String text;
        if (notice.has("pointer")) {
            boolean here = branch.isEmpty() || branch.equals(window.site().branch());
            text = here ? label + " " + Text.clip(Message.quote(after), LONGEST_HANDOFF) : Json.text(notice, "pointer");
        } else if (after.isEmpty()) {
            text = label + " was removed: " + Json.text(notice, "title");
        } else if (before.isEmpty()) {
            text = label + " is new: " + Text.clip(Message.quote(after), 500);
        } else {
            text = label + " was edited: "
                    + Message.quote(Json.text(notice, "title") + "\n" + changedLines(before, after));
        }
        return new Message(
                "- " + text,
                List.of(new Message.Item(
                        Json.text(notice, "id"),
                        Json.text(notice, "version"),
                        notice.has("pointer") ? "handoff" : "changed")));
    }

    private static String changedLines(String before, String after) {
        List<String> lines = DiffUtils.diff(lines(before), lines(after)).getDeltas().stream()
                .flatMap(delta -> Stream.concat(
                        delta.getSource().getLines().stream().map(line -> "was: " + line),
                        delta.getTarget().getLines().stream().map(line -> "now: " + line)))
                .toList();
        // What it says now matters more than what it said.
        List<String> shown = lines.size() > MOST_LINES && lines.stream().anyMatch(line -> line.startsWith("now: "))
                ? lines.stream().filter(line -> line.startsWith("now: ")).toList()
                : lines;
        int hidden = lines.size() - Math.min(shown.size(), MOST_LINES);
        return shown.stream()
                        .limit(MOST_LINES)
                        .map(line -> Text.clip(line, 240))
                        .collect(joining("\n"))
                + (hidden > 0 ? "\nand " + Text.count(hidden, "more changed line") : "");
    }

    private static List<String> lines(String text) {
        return text.lines()
                .filter(line -> !line.isBlank())
                .limit(MOST_DIFFED_LINES)
                .toList();
    }
}
