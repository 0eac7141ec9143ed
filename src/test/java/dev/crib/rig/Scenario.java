package dev.crib.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/**
 * A test in a throwaway home. By default Crib runs in this JVM with no service. With {@code -Dcrib.binary} the same
 * test runs the built program, whose hooks start the service.
 */
@Tag("scenario")
public abstract class Scenario {
    protected Home home;
    protected Path shop;

    @BeforeEach
    void createHome() {
        home = Home.create("home");
        shop = home.project();
    }

    @AfterEach
    void removeHome() {
        home.close();
    }

    /** For a test that needs a home of another name. */
    protected void moveInto(String name) {
        home.close();
        home = Home.create(name);
        shop = home.project();
    }

    protected Run crib(String... arguments) {
        return home.crib(arguments);
    }

    protected String save(String... arguments) {
        return home.json("save", arguments).path("id").asText();
    }

    protected List<String> found(String... arguments) {
        return home.json("search", arguments).path("hits").findValuesAsText("id");
    }

    protected List<JsonNode> listed(String... arguments) {
        return home.json("list", arguments).path("notes").valueStream().toList();
    }

    protected Path pathOf(String id) {
        return Path.of(home.json("show", id).path("path").asText());
    }
}
