package dev.crib.feature.report;

import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Build;
import dev.crib.base.text.Json;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Renders the page. Its policy allows its own script and style alone, and no request of any kind. */
public final class ViewPage {
    private ViewPage() {}

    public static String render(PageData data) {
        String script = Stream.of("dom", "map", "views", "app")
                .map(name -> Build.resource("view/" + name + ".js"))
                .collect(joining("\n"));
        // With every < escaped, stored text cannot end the element that holds it.
        String memory = Json.write(data).replace("<", "\\u003c");
        String style = Build.resource("view/style.css");
        var parts = Map.of("nonce", UUID.randomUUID().toString(), "style", style, "script", script, "memory", memory);
        return Pattern.compile("\\{(nonce|style|script|memory)}")
                .matcher(Build.resource("view/page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(parts.getOrDefault(slot.group(1), "")));
    }
}
