package dev.crib.feature.capture;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.Action;
import dev.crib.agent.Step;
import dev.crib.agent.Step.ToolRun;
import dev.crib.base.text.Pasted;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.EntryType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reduces steps to what is worth keeping: prompts, prose, commands, edited files and excerpts of errors. */
final class Condenser {
    private static final int PROSE = 8000;
    private static final int COMMAND = 400;
    private static final int ERROR = 600;
    private static final Pattern COMMIT = Pattern.compile("(?m)^\\[[^\\]\\n]{1,200} ([0-9a-f]{7,40})] (.+)$");

    final List<Entry> entries = new ArrayList<>();

    /** That of the latest step. */
    String branch;

    boolean headless;
    private final Path root;
    private final Set<List<Object>> edits = new HashSet<>();

    /** Files below {@code root} are named relative to it. */
    Condenser(Path root, String branch) {
        this.root = root;
        this.branch = branch;
    }

    /** {@code failed} says whether a command's output shows a failure, whatever its exit code. */
    void accept(Step step, boolean failed) {
        headless |= step.stamp().headless();
        String named = step.stamp().branch();
        if (!named.isEmpty()) branch = named.equals("HEAD") ? "" : Text.oneLine(named);
        switch (step) {
            case Step.Prompt prompt -> add(step, EntryType.USER, prompt.text(), PROSE);
            case Step.Reply reply -> add(step, EntryType.CLAUDE, reply.text(), PROSE);
            case ToolRun run -> addRun(run, failed);
            case Step.Denial denial -> {
                if (denial.byPerson()) add(step, EntryType.INTERRUPTED, describe(denial), COMMAND);
                if (!denial.feedback().isEmpty()) add(step, EntryType.FEEDBACK, denial.feedback(), PROSE);
            }
            case Step.Interruption _ -> {
                if (entries.isEmpty() || entries.getLast().type() != EntryType.INTERRUPTED)
                    add(step, EntryType.INTERRUPTED, "", 0);
            }
            case Step.Compaction _ -> add(step, EntryType.COMPACTED, "", 0);
            case Step.Title title ->
                add(step, title.byPerson() ? EntryType.NAMED : EntryType.TITLED, title.text(), 200);
        }
    }

    private void addRun(ToolRun run, boolean failed) {
        if (run.failed() && !(run.action() instanceof Action.Ran)) return;
        switch (run.action()) {
            case Action.Ran _ -> addCommand(run, failed);
            case Action.Edited(List<Action.Edit> made) -> made.forEach(edit -> addEdit(run, edit));
            case Action.Planned(String plan) -> add(run, EntryType.PLAN, plan, PROSE);
            case Action.Asked(List<Action.Answer> answers) ->
                answers.forEach(each -> add(run, EntryType.ANSWER, each.question() + " → " + each.choice(), PROSE));
            case Action.ListedTasks(List<Action.Task> tasks) -> {
                Stream<String> lines = tasks.stream().map(task -> task.status() + " " + Text.oneLine(task.subject()));
                add(run, EntryType.TASKS, lines.collect(joining("\n")), PROSE);
            }
            case Action.ChangedTask(Action.Task task) ->
                add(run, EntryType.TASK, task.id() + " " + task.status() + " " + task.subject(), COMMAND);
            case Action.Opened _, Action.Other _ -> {}
        }
    }

    private void addEdit(ToolRun run, Action.Edit edit) {
        String file = relative(edit.file());
        boolean repeated = !entries.isEmpty()
                && entries.getLast().type() == EntryType.EDITED
                && entries.getLast().text().equals(file);
        if (!repeated) add(run, EntryType.EDITED, file, COMMAND);
        edit.before().ifPresent(replaced -> {
            int before = replaced.hashCode();
            int after = edit.after().hashCode();
            if (before != after && edits.contains(List.of(file, after, before)))
                add(run, EntryType.REVERTED, file, COMMAND);
            edits.add(List.of(file, before, after));
        });
    }

    private void addCommand(ToolRun run, boolean failed) {
        String command = Text.line(Redactor.redact(run.action().command()), COMMAND);
        if (failed) add(run, EntryType.FAILED, command + "\n" + run.output(), command.length() + ERROR);
        else add(run, EntryType.RAN, command, COMMAND);
        if (!run.action().command().contains("git")) return;
        for (Matcher commit = COMMIT.matcher(run.output()); commit.find(); )
            add(run, EntryType.COMMITTED, commit.group(1) + " " + commit.group(2), COMMAND);
    }

    private String describe(Step.Denial denial) {
        Stream<String> files = denial.action().editedFiles().stream().map(this::relative);
        return Text.join(" ", denial.tool(), denial.action().command(), files.collect(joining(" ")));
    }

    private String relative(String file) {
        return file.startsWith(root + "/") ? file.substring(root.toString().length() + 1) : file;
    }

    private void add(Step step, EntryType type, String text, int limit) {
        String kept = Pasted.clip(Redactor.redact(Text.printable(text)).strip(), limit);
        entries.add(new Entry(type, step.stamp().time(), step.stamp().record(), kept));
    }
}
