package dev.crib.feature.reflect;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.Injection;
import dev.crib.agent.Model;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes one project's history through a model, a pack at a time: evidence, answer, checks, notes. */
public record Reflection(NoteStore store, Feedback feedback, Unread unread, Known known) {
    /** {@code allRead} is false while another pack waits. */
    public record Step(Learned learned, boolean allRead, Runs.Run run) {
        /** {@code more} is what to say while another pack waits. */
        public String describe(String more) {
            return Stream.concat(learned.lines(), Stream.of(allRead ? "All is read: " + run.totals() + "." : more))
                    .collect(joining("\n"));
        }
    }

    /** The request for the next pack, which then waits for its answer. Empty when all is read. */
    public Optional<String> evidence() {
        Pack pack = unread.next();
        if (pack.isEmpty()) return Optional.empty();
        store.disk().scratch().writeJson(receiptFile(), pack.receipt());
        return Optional.of(Request.text(pack, known));
    }

    /** Takes the answer to the pack that waits. */
    public Step apply(String answer) {
        Pack.Receipt receipt = Io.json(receiptFile(), Pack.Receipt.class)
                .orElseThrow(() ->
                        new CribException("No pack is waiting for an answer. `crib reflect --evidence` gives one."));
        Step step = apply(receipt, answer, runs().current(project(), false))
                .orElseThrow(
                        () -> new CribException(
                                "Some of the pack has been read, forgotten or purged since, so the answer is not used. `crib reflect --evidence` gives what is left."));
        store.disk().scratch().delete(receiptFile());
        return step;
    }

    /** Has the model answer the next pack. Empty if all is read, or the call would cost more than the {@code tokens}. */
    public Optional<Step> ask(ModelCommand model, boolean automatic, long tokens) {
        Pack pack = unread.next();
        if (pack.isEmpty()) return Optional.empty();
        // Wrapped as all that Crib says is, so that it is not recorded if it reaches a transcript.
        String request = Injection.wrap(Request.text(pack, known));
        if (ModelCommand.estimate(request) > tokens) return Optional.empty();
        Runs.Run before = runs().current(project(), automatic);
        // Counted first, so that a call which is cut short is not free.
        runs().save(before.costing(ModelCommand.estimate(request), 0, before.failure()));
        Model.Reply reply = model.ask(request);
        Runs.Run paid = before.costing(reply.tokens(), reply.dollars(), "");
        try {
            if (!reply.failure().isEmpty()) throw new CribException(reply.failure());
            return apply(pack.receipt(), reply.answer(), paid)
                    .or(() -> Optional.of(new Step(Learned.NOTHING, false, runs().save(paid))));
        } catch (RuntimeException e) {
            runs().save(paid.costing(0, 0, CribException.describe(e)));
            throw e;
        }
    }

    /** Empty if the pack no longer is what the model was shown. */
    private Optional<Step> apply(Pack.Receipt receipt, String text, Runs.Run run) {
        Answer answer = Answer.parse(text);
        var journal = new Journal.Draft();
        Optional<Learned> outcome = store.transact(tx -> {
            Pack pack = unread.reopen(receipt);
            if (!pack.receipt().equals(receipt)) return Optional.empty();
            answer.requireAbout(pack);
            Learned applied = new Applier(tx, feedback, pack, known, journal).apply(answer);
            new Journal(store, feedback).add(project(), run.started(), journal, tx.changes());
            return Optional.of(applied);
        });
        return outcome.map(learned -> {
            boolean allRead = unread.next().isEmpty();
            return new Step(learned, allRead, runs().save(run.having(learned, allRead)));
        });
    }

    private Runs runs() {
        return new Runs(store);
    }

    private Scope project() {
        return known.memory().place().project();
    }

    private Path receiptFile() {
        return store.layout().state("packs").resolve(Ids.hash(project().id()));
    }
}
