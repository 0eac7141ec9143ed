package dev.crib.feature.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Build;
import io.quarkus.qute.Engine;
import java.util.UUID;
import java.util.stream.Stream;

/** Renders the page. Its policy allows its own script and style alone, and no request of any kind. */
public final class ViewPage {
    private ViewPage() {}

    public static String render(ObjectNode data) {
        String script = Stream.of("dom", "map", "views", "app")
                .map(name -> Build.resource("view/" + name + ".js"))
                .collect(joining("\n"));
        // With every < escaped, stored text cannot end the element that holds it.
        return Engine.builder()
                .addDefaults()
                .build()
                .parse(Build.resource("view/page.html"))
                .data("nonce", UUID.randomUUID().toString())
                .data("style", Build.resource("view/style.css"))
                .data("script", script)
                .data("memory", data.toString().replace("<", "\\u003c"))
                .render();
    }
}
