package dev.crib.base.git;

import dev.crib.base.system.Cache;
import dev.crib.base.system.Io;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.jgit.errors.RevWalkException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Opens repositories with JGit, set up so that reading one writes nothing, there or in the home folder. */
public final class Repositories {
    /** Kept open for their references alone, which JGit checks against the disk each time. */
    private static final Cache OPEN = new Cache();

    private Repositories() {}

    /** A question to a repository, or to its history. */
    public interface Query<S, T> {
        T ask(S subject) throws IOException;
    }

    /** Empty if JGit cannot read the repository, as with a damaged one or a format that is too new. */
    public static <T> Optional<T> ask(Checkout checkout, Query<Repository, T> query) {
        try (Repository repository = open(checkout)) {
            return Optional.of(query.ask(repository));
        } catch (IOException | UncheckedIOException | IllegalArgumentException | RevWalkException _) {
            return Optional.empty();
        }
    }

    static <T> Optional<T> walk(Checkout checkout, Query<Walk, T> query) {
        return ask(checkout, repository -> {
            try (var walk = new Walk(repository)) {
                return query.ask(walk);
            }
        });
    }

    static @Nullable Ref reference(Checkout checkout, String name) {
        try {
            long config = Io.fingerprint(checkout.commonFolder().resolve("config"));
            return OPEN.get(List.of(checkout, config), () -> Io.get(() -> open(checkout)))
                    .exactRef(name);
        } catch (IOException | UncheckedIOException | IllegalArgumentException _) {
            return null;
        }
    }

    private static Repository open(Checkout checkout) throws IOException {
        return builder()
                .setGitDir(checkout.gitFolder().toFile())
                .setWorkTree(checkout.root().toFile())
                .build();
    }

    public static synchronized FileRepositoryBuilder builder() {
        if (!(SystemReader.getInstance() instanceof Isolated)) {
            // Without Quarkus to set a level, each debug line is kept, and the first looks up the host's name.
            Logger.getLogger("").setLevel(Level.WARNING);
            SystemReader.setInstance(new Isolated(SystemReader.getInstance()));
        }
        return new FileRepositoryBuilder();
    }

    public static boolean hasCommit(Checkout checkout, String commit) {
        return ObjectId.isId(commit) && walk(checkout, walk -> walk.has(commit)).orElse(false);
    }

    /** The end of HEAD's chain of first parents, or "". */
    public static String rootCommit(Checkout checkout) {
        if (!ObjectId.isId(checkout.head())) return "";
        Query<Walk, String> root = walk -> {
            walk.setRetainBody(false);
            RevCommit commit = walk.commit(checkout.head());
            while (commit.getParentCount() > 0) commit = walk.firstParent(commit);
            return commit.name();
        };
        return walk(checkout, root).orElse("");
    }

    /** Left alone, JGit runs {@code git} to find its settings, and times the file system by writing probe files. */
    private static final class Isolated extends SystemReader.Delegate {
        Isolated(SystemReader usual) {
            super(usual);
        }

        @Override
        public FileBasedConfig openUserConfig(@Nullable Config parent, FS fs) {
            return new Preset(fs);
        }

        @Override
        public FileBasedConfig openSystemConfig(@Nullable Config parent, FS fs) {
            return new Preset(fs);
        }

        @Override
        public FileBasedConfig openJGitConfig(@Nullable Config parent, FS fs) {
            return new Preset(fs);
        }
    }

    private static final class Preset extends FileBasedConfig {
        Preset(FS fs) {
            super(null, null, fs);
        }

        @Override
        public @Nullable String getString(String section, @Nullable String subsection, String name) {
            return section.equals("filesystem") ? "2 seconds" : null;
        }

        @Override
        public void load() {}

        @Override
        public void save() {}

        @Override
        public boolean isOutdated() {
            return false;
        }
    }
}
