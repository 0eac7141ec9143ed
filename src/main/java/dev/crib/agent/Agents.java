package dev.crib.agent;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The agents that Crib works with. The store lies in the first one's folder, and its set-up is the one that syncs. */
public record Agents(List<Agent> all) {
    /** Tells the service which agent a hook is from. */
    public static final String VARIABLE = "CRIB_AGENT";

    public Agent first() {
        return all.getFirst();
    }

    /** The first, if none has the name. */
    public Agent named(String name) {
        for (Agent agent : all) {
            if (agent.name().equals(name)) return agent;
        }
        return first();
    }

    public Optional<Agent> calling() {
        return all.stream().filter(Agent::isCalling).findFirst();
    }

    public List<Transcripts.File> transcripts() {
        return all.stream().flatMap(agent -> agent.transcripts().all().stream()).toList();
    }

    public Layout layout(Environment environment) {
        Optional<Path> chosen = environment.path("CRIB_HOME");
        return new Layout(chosen.orElseGet(() -> first().files().root().resolve("crib")));
    }
}
