package dev.crib.agent;

import dev.crib.base.system.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Wires Crib into an agent, and reverses that. It changes only what is Crib's own. */
public interface Setup {
    /**
     * What the person chooses.
     *
     * @param chinese whether the commands are installed in Chinese too; if empty, as before or by the locale
     * @param replace whether earlier memory tools' hooks and commands are set aside
     */
    record Options(Optional<Boolean> chinese, boolean statusLine, boolean replace) {}

    /** The hooks and commands of earlier memory tools that are in place. */
    List<String> predecessors();

    /** Returns what the person should know, as {@link #uninstall} does. */
    List<String> install(Options options);

    List<String> uninstall();

    /** The programs that Crib's hooks run; none if it is not installed. */
    List<String> programs();

    /** What is missing from the installation, or keeps it from working. */
    List<Finding> check();

    /** The files that are as Crib installed them. Each machine has its own. */
    Set<Path> ownFiles();

    /** Lays out a plugin around the program in a folder's {@code bin}. */
    void writePlugin(Path folder);
}
