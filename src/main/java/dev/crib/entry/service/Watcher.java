package dev.crib.entry.service;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.crib.base.system.Io;
import dev.crib.base.system.Log;
import dev.crib.memory.store.NoteLocation;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.MultiEmitter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** File events as a stream of paths. They are hints: a folder's own path means that anything in it may have changed. */
final class Watcher implements Closeable {
    private final Map<Path, WatchKey> keys = new ConcurrentHashMap<>();
    private final Log log;
    private @Nullable WatchService service;
    private volatile boolean blind;

    Watcher(Log log) {
        this.log = log;
        try {
            service = FileSystems.getDefault().newWatchService();
        } catch (IOException e) {
            goBlind(e);
        }
    }

    /** True if some folder cannot be watched, so that only a scan shows what has changed. */
    boolean isBlind() {
        return blind;
    }

    /** Only Linux reports events as they happen; elsewhere the JDK polls. */
    boolean isPrompt() {
        return !blind && "Linux".equals(System.getProperty("os.name"));
    }

    Multi<Path> events() {
        WatchService source = service;
        if (source == null) return Multi.createFrom().nothing();
        Thread.Builder thread = Thread.ofPlatform().name("watch").daemon();
        return Multi.createFrom().emitter(emitter -> thread.start(() -> relay(source, emitter)));
    }

    private void relay(WatchService source, MultiEmitter<? super Path> emitter) {
        try {
            while (!emitter.isCancelled()) {
                WatchKey key = source.take();
                Path folder = (Path) key.watchable();
                for (var event : key.pollEvents())
                    emitter.emit(event.context() instanceof Path name ? folder.resolve(name) : folder);
                if (!key.reset() && keys.remove(folder, key)) emitter.emit(folder);
            }
        } catch (InterruptedException | ClosedWatchServiceException _) {
            emitter.complete();
        }
    }

    void watch(Path folder) {
        WatchKey known = keys.get(folder);
        if (service == null || (known != null && known.isValid()) || !Files.isDirectory(folder)) return;
        try {
            WatchKey key = register(folder, service);
            // A folder that was moved keeps its key, which would go on reporting the old path.
            if (!key.watchable().equals(folder) && !Files.exists((Path) key.watchable())) {
                key.cancel();
                key = register(folder, service);
            }
            keys.put(folder, key);
        } catch (NoSuchFileException | ClosedWatchServiceException _) {
            // The folder has just gone, or the service is stopping.
        } catch (IOException e) {
            goBlind(e);
        }
    }

    void watchTree(Path root) {
        watch(root);
        Io.names(root).stream()
                .filter(name -> !NoteLocation.isMarkdown(name))
                .map(root::resolve)
                .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                .forEach(this::watchTree);
    }

    /** Forgets a folder that has been moved or deleted, with those below it. */
    void drop(Path folder) {
        if (!keys.containsKey(folder)) return;
        keys.entrySet().removeIf(entry -> {
            if (entry.getKey().startsWith(folder)) entry.getValue().cancel();
            return entry.getKey().startsWith(folder);
        });
    }

    private static WatchKey register(Path folder, WatchService service) throws IOException {
        return folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE);
    }

    private void goBlind(IOException cause) {
        if (!blind)
            log.info("Folders cannot be watched (" + cause.getMessage()
                    + "), so they are scanned. On Linux, raise fs.inotify.max_user_watches.");
        blind = true;
    }

    @Override
    public void close() throws IOException {
        if (service != null) service.close();
    }
}
