package dev.crib.app;

import dev.crib.agent.SessionId;
import dev.crib.base.system.ServiceClient;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Index;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.LiveSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Does the background's work within a hook or a command, before anything is read and when the request ends. */
final class InProcess implements Background {
    private final Crib crib;
    private final Optional<ServiceClient> service;
    private final Supplier<Optional<SessionId>> writer;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();
    private boolean current;
    private boolean alone;

    /**
     * The {@code service} is asked first, if there is one to ask. The {@code writer} needs no telling of its own
     * writes.
     */
    InProcess(Crib crib, Optional<ServiceClient> service, Supplier<Optional<SessionId>> writer) {
        this.crib = crib;
        this.service = service;
        this.writer = writer;
    }

    @Override
    public void committed(ChangeSet changes) {
        written.addAll(changes.files());
    }

    @Override
    public void indexed(List<Change> changes) {
        attempt("notices", () -> crib.subscribers().announce(changes));
        attempt("history", () -> crib.subscribers().keepHistory(changes));
        attempt("summaries", () -> crib.subscribers().summarise(changes));
    }

    /** The service knows what has changed; without it, every file is checked. */
    @Override
    public void refresh() {
        if (!current) {
            alone = service.filter(ServiceClient::settle).isEmpty();
            awaitWrites();
            if (alone) crib.housekeeping().reconcile();
            current = true;
        }
        awaitWrites();
    }

    /** Indexing a change can itself write, as when it keeps the version that was replaced. */
    @Override
    public void awaitWrites() {
        while (!written.isEmpty()) {
            List<Path> files = List.copyOf(written);
            files.forEach(written::remove);
            writer.get().ifPresent(session -> crib.subscribers().writtenBy(session, files));
            // The service has the index open already, so it takes in a few files sooner than this process would.
            boolean worthAsking = !alone && files.size() <= Index.FEW;
            if (!worthAsking || service.filter(client -> client.publish(files)).isEmpty())
                attempt("index", () -> crib.subscribers().index(files));
        }
    }

    @Override
    public void finish() {
        awaitWrites();
        current = false;
        alone = false;
    }

    /** Before the session is listed, so that it is not told of changes made before it began. */
    @Override
    public void sessionOpened(LiveSession session) {
        crib.housekeeping().scan();
        awaitWrites();
    }

    @Override
    public void turnEnded(LiveSession session, int every) {
        attempt("capture", () -> crib.housekeeping().capture(session, every));
    }

    private void attempt(String job, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            crib.log().failure(job, e);
        }
    }
}
