package dev.crib.memory.store;

import dev.crib.base.git.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where work is happening: the project's id, and the checkout or plain folder. */
public record Workplace(Scope project, Path root) {
    public Optional<Checkout> checkout() {
        return Checkout.at(root);
    }

    /** "" outside git, and on a detached HEAD. */
    public String branch() {
        return checkout().map(Checkout::branch).orElse("");
    }

    /** The branch whose overlay holds work notes now; "" on the default branch, whose notes are the project's. */
    public String overlay() {
        String usual = checkout().map(Checkout::defaultBranch).orElse("");
        String branch = branch();
        return usual.isEmpty() || usual.equals(branch) ? "" : branch;
    }

    /** The project and what is global. */
    public List<Scope> scopes() {
        return List.of(project, Scope.GLOBAL);
    }
}
