package dev.crib.memory.store;

import dev.crib.base.git.Checkout;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Where work is happening: the project's id, and the checkout or plain folder. */
public record Workplace(String project, Path root) {
    public Optional<Checkout> checkout() {
        return Checkout.at(root);
    }

    /** "" outside git, and on a detached HEAD. */
    public String branch() {
        return checkout().map(Checkout::branch).orElse("");
    }

    /** The branch whose overlay holds work notes now; "" on the default branch, whose notes are the project's. */
    public String overlay() {
        return checkout()
                .filter(checkout -> !checkout.defaultBranch().isEmpty()
                        && !checkout.defaultBranch().equals(checkout.branch()))
                .map(Checkout::branch)
                .orElse("");
    }

    /** The project and what is global. */
    public Set<String> scopes() {
        return Set.of(project, NoteLocation.GLOBAL);
    }
}
