package dev.crib.feature.context;

import com.github.difflib.DiffUtils;
import dev.crib.agent.SessionId;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Mailboxes.Claim;
import dev.crib.feature.context.Message.Item;
import dev.crib.feature.context.Notice.NoteChanged;
import dev.crib.memory.search.Memory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Words the notices in a session's mailbox. Those that do not fit stay for its next hook. */
public final class Notices {
    private static final int BUDGET = 5000;
    private static final int LONGEST_HANDOFF = 4000;
    private static final int MOST_LINES = 8;
    private static final int MOST_DIFFED_LINES = 2000;

    /** The text, and the claims to settle once it is known whether it was printed. */
    public record Delivery(Message message, List<Claim> claims) {
        public static final Delivery NONE = new Delivery(Message.NONE, List.of());
    }

    private Notices() {}

    /** What the context has already seen, or wrote itself, is dropped. */
    public static Delivery take(
            Mailboxes mailboxes, SessionId session, Supplier<Memory> memory, ContextState context, int room) {
        Message message = Message.NONE;
        var taken = new ArrayList<Claim>();
        for (Claim claim : mailboxes.claim(session)) {
            Optional<Message> news = claim.notice()
                    .map(notice -> word(notice, memory))
                    .filter(worded -> worded.items().stream().noneMatch(context::holds));
            Message longer = (message.isEmpty() ? Message.heading("Changed outside this conversation:") : message)
                    .and(news.orElse(Message.NONE));
            if (news.isEmpty() || longer.text().length() > Math.min(room, BUDGET)) {
                claim.settle(news.isEmpty());
            } else {
                message = longer;
                taken.add(claim);
            }
        }
        return new Delivery(message, taken);
    }

    private static Message word(Notice notice, Supplier<Memory> memory) {
        return switch (notice) {
            case Notice.InstructionsChanged(Path file) ->
                Message.heading("- " + file + " was changed on another machine after this conversation loaded it.");
            case Notice.ManyChanged(int count) ->
                Message.heading("- " + count + " notes changed at once. `crib list` shows the newest.");
            case Notice.HandedOff(var subject, var version, var label, var text, var branch, var pointer) -> {
                boolean here = branch.isEmpty() || memory.get().isOn(branch);
                String line = here ? label + " " + Text.clip(Text.quote(text), LONGEST_HANDOFF) : pointer;
                yield Message.item(line, new Item(subject, version, "handoff"));
            }
            case NoteChanged note ->
                Message.item(note.label() + describe(note), new Item(note.subject(), note.version(), "changed"));
        };
    }

    private static String describe(NoteChanged note) {
        if (note.after().isEmpty()) return " was removed: " + note.title();
        if (note.before().isEmpty()) return " is new: " + Text.clip(Text.quote(note.after()), 500);
        return " was edited: " + Text.quote(note.title() + "\n" + changedLines(note.before(), note.after()));
    }

    private static String changedLines(String before, String after) {
        List<String> lines = DiffUtils.diff(lines(before), lines(after)).getDeltas().stream()
                .flatMap(delta -> Stream.concat(
                        delta.getSource().getLines().stream().map(line -> "was: " + line),
                        delta.getTarget().getLines().stream().map(line -> "now: " + line)))
                .toList();
        // What it says now matters more than what it said.
        List<String> now =
                lines.stream().filter(line -> line.startsWith("now: ")).toList();
        List<String> shown = (lines.size() > MOST_LINES && !now.isEmpty() ? now : lines)
                .stream().limit(MOST_LINES).map(line -> Text.clip(line, 240)).toList();
        int hidden = lines.size() - shown.size();
        return String.join("\n", shown) + (hidden > 0 ? "\nand " + Text.count(hidden, "more changed line") : "");
    }

    private static List<String> lines(String text) {
        return text.lines()
                .filter(line -> !line.isBlank())
                .limit(MOST_DIFFED_LINES)
                .toList();
    }
}
