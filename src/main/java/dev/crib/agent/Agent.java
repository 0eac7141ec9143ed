package dev.crib.agent;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Layout;
import java.util.Optional;

/** A coding agent. Each is one package, and the only one that knows its payloads, variables and files. */
public interface Agent {
    /** Its word in {@code crib hook NAME}, and its folder in a sync remote. */
    String name();

    /** Whether this process was started by the agent, and not by a person. */
    boolean isCalling();

    /** The session that this process runs in. */
    Optional<SessionId> session();

    /** True while another copy of Crib serves the agent, so that this one stays idle. */
    boolean isServedElsewhere(Layout layout);

    HookFormat hooks();

    Transcripts transcripts();

    AgentFiles files();

    Model model();

    Setup setup(Layout layout, Disk disk);
}
