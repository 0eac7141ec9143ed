package dev.crib.agent;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where an agent keeps things, and which of them may travel between machines. */
public interface AgentFiles {
    /** The file that lists the agent's own memory, and how much of it the agent loads. */
    record MemoryIndex(String name, int lines, int characters) {}

    Path root();

    /** The variables that have moved {@link #root}, for a process that is to find it too. */
    Map<String, String> variables();

    /** The person's instructions for every project. */
    Path instructions();

    /** Where a project's instructions may be, the usual place first. */
    List<Path> instructions(Path project);

    /** The agent's own memory of a project. Two checkouts can share the folder. */
    Path memoryOf(Path mainCheckout);

    MemoryIndex memoryIndex();

    Path settings();

    /** The names in its folder that travel, and can run code or widen permissions. */
    List<String> runnable();

    /** The names in its folder that hold credentials, transcripts, backups or machine state. */
    Set<String> neverSynced();

    /** The part of the settings that travels, such that equal settings are equal bytes. Empty if nothing does. */
    Optional<byte[]> portableSettings(byte[] content);

    /** The settings file with that part replaced. */
    byte[] settingsWith(byte[] portable);
}
