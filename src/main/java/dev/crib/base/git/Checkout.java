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
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.Ref;

/** A git work tree. Reading it runs no process and takes no lock. */
public record Checkout(Path root, Path gitFolder, Path commonFolder) {
    static final String HEADS = Constants.R_HEADS;
    static final String ORIGIN = Constants.R_REMOTES + "origin/";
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
        String link = value(git);
        if (link.startsWith("gitdir:"))
            git = root.resolve(link.substring("gitdir:".length()).strip()).normalize();
        if (!git.resolve("HEAD").toFile().isFile()) return Optional.empty();
        String common = value(git.resolve("commondir"));
        Path commonFolder = common.isEmpty() ? git : git.resolve(common).normalize();
        return Optional.of(new Checkout(root, git, commonFolder));
    }

    /** The checkout that its worktrees belong to. */
    public Path mainRoot() {
        if (gitFolder.equals(commonFolder)) return root;
        return Io.real(Io.name(commonFolder).equals(".git") ? Io.parent(commonFolder) : commonFolder);
    }

    /** "" on a detached HEAD, unless a branch is being rebased. Hooks ask this, so HEAD's file is read directly. */
    public String branch() {
        String head = value(gitFolder.resolve("HEAD"));
        if (head.endsWith("/.invalid")) head = target(Constants.HEAD);
        else if (!head.startsWith("ref:")) head = value(gitFolder.resolve("rebase-merge/head-name"));
        return head.contains(HEADS) ? head.substring(head.indexOf(HEADS) + HEADS.length()) : "";
    }

    /** The commit that is checked out, or "" before the first one. */
    public String head() {
        return tipOf(Constants.HEAD);
    }

    /** Whether the first commit is still to come. A branch's log shows that it is not, far sooner than JGit starts. */
    public boolean isUnborn() {
        return !log(branch()).toFile().isFile() && head().isEmpty();
    }

    /** The branch that origin names, or else main or master; "" if there is none of them. */
    public String defaultBranch() {
        String declared = target(ORIGIN + Constants.HEAD);
        if (declared.startsWith(ORIGIN)) return declared.substring(ORIGIN.length());
        return Stream.of("main", "master").filter(this::hasBranch).findFirst().orElse("");
    }

    /** Changes whenever the default branch moves, here or at origin. */
    public String defaultTips() {
        String branch = defaultBranch();
        return tipOf(HEADS + branch) + tipOf(ORIGIN + branch);
    }

    /** Its log says so too, which serves where JGit cannot read the references, as with SHA-256. */
    public boolean hasBranch(String name) {
        return log(name).toFile().isFile() || !tipOf(HEADS + name).isEmpty();
    }

    /** "" if there is no such reference. */
    public String tipOf(String name) {
        Ref ref = Repositories.reference(this, name);
        return ref == null || ref.getObjectId() == null ? "" : ref.getObjectId().name();
    }

    Path log(String branch) {
        return commonFolder.resolve("logs/" + HEADS + branch);
    }

    private String target(String name) {
        Ref ref = Repositories.reference(this, name);
        return ref != null && ref.isSymbolic() ? ref.getTarget().getName() : "";
    }

    private static String value(Path file) {
        return Io.text(file).strip();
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
                .map(entry -> entry.resolve(value(entry.resolve("gitdir"))).normalize())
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
