package dev.crib.base.git;

import dev.crib.base.system.Io;
import dev.crib.base.text.Text;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/** A git work tree, read straight from its files: no process is run and no lock is taken. */
public record Checkout(Path root, Path gitFolder, Path commonFolder) {
    private static final String HEADS = "refs/heads/";
    private static final Pattern URL =
            Pattern.compile("(?:\\w[\\w+.-]*://(?:[^/]*@)?([^/:]+)(?::\\d*)?/|(?:[^/@]+@)?([^/:]{2,}):(?!//))/*(.+)");

    /** The checkout that holds a folder. A repository of dotfiles in {@code home} does not claim all below it. */
    public static Optional<Checkout> around(Path folder, Path home) {
        for (Path root = folder; root != null && (root.equals(folder) || !root.equals(home)); root = root.getParent()) {
            Optional<Checkout> checkout = at(root);
            if (checkout.isPresent()) return checkout;
        }
        return Optional.empty();
    }

    public static Optional<Checkout> at(Path root) {
        Path git = root.resolve(".git");
        String link = Io.text(git).strip();
        if (link.startsWith("gitdir:"))
            git = root.resolve(link.substring("gitdir:".length()).strip()).normalize();
        if (!git.resolve("HEAD").toFile().isFile()) return Optional.empty();
        String common = Io.text(git.resolve("commondir")).strip();
        return Optional.of(new Checkout(
                root, git, common.isEmpty() ? git : git.resolve(common).normalize()));
    }

    /** The checkout that its worktrees belong to. */
    public Path mainRoot() {
        if (gitFolder.equals(commonFolder)) return root;
        return Io.real(Io.name(commonFolder).equals(".git") ? Io.parent(commonFolder) : commonFolder);
    }

    /** "" on a detached HEAD, unless a branch is being rebased. */
    public String branch() {
        String head = Io.text(gitFolder.resolve("HEAD")).strip();
        if (!head.startsWith("ref:"))
            head = Io.text(gitFolder.resolve("rebase-merge/head-name")).strip();
        return head.contains(HEADS) && !head.endsWith("/.invalid")
                ? head.substring(head.indexOf(HEADS) + HEADS.length())
                : "";
    }

    /** The commit that is checked out, or "" before the first one. */
    public String head() {
        String head = Io.text(gitFolder.resolve("HEAD")).strip();
        return head.startsWith("ref:") ? tipOf(head.substring("ref:".length()).strip()) : head;
    }

    /** The branch that origin names, or else main or master; "" if there is none of them. */
    public String defaultBranch() {
        String declared =
                Io.text(commonFolder.resolve("refs/remotes/origin/HEAD")).strip();
        if (declared.startsWith("ref:")) return declared.replaceFirst(".*refs/remotes/origin/", "");
        return Stream.of("main", "master")
                .filter(name -> !tipOf(HEADS + name).isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Changes whenever the default branch moves, here or at origin. */
    public String defaultTips() {
        String branch = defaultBranch();
        return tipOf(HEADS + branch) + tipOf("refs/remotes/origin/" + branch);
    }

    /** "" if there is no such reference. */
    public String tipOf(String ref) {
        String loose = Io.text(commonFolder.resolve(ref)).strip();
        if (!loose.isEmpty()) return loose;
        return Io.text(commonFolder.resolve("packed-refs"))
                .lines()
                .filter(line -> line.endsWith(" " + ref))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .findFirst()
                .orElse("");
    }

    /** The normalised address of origin, or else of the first remote; "" if there is none. */
    public String remote() {
        var config = new Config();
        try {
            config.fromText(Io.text(commonFolder.resolve("config")));
        } catch (ConfigInvalidException _) {
            return "";
        }
        return Stream.concat(Stream.of("origin"), config.getSubsections("remote").stream())
                .flatMap(name -> Stream.of(config.getStringList("remote", name, "url")))
                .map(Checkout::normalise)
                .findFirst()
                .orElse("");
    }

    /** Whether the repository still lists a worktree at this path, or above it. */
    public boolean listsWorktree(Path folder) {
        return Io.list(commonFolder.resolve("worktrees")).stream()
                .map(entry ->
                        entry.resolve(Io.text(entry.resolve("gitdir")).strip()).normalize())
                .anyMatch(link -> folder.startsWith(Io.parent(link)));
    }

    /** Host and path only, so that SSH and HTTPS clones agree and no credential is kept. "" for a local path. */
    static String normalise(String address) {
        Matcher url = URL.matcher(address.strip());
        if (!url.matches()) return "";
        String host = url.group(1) != null ? url.group(1) : url.group(2);
        return Text.lower(host.replaceFirst("^(ssh|www)\\.", "") + "/"
                + url.group(3).replaceFirst("[?#].*", "").replaceFirst("(\\.git)?/*$", ""));
    }
}
