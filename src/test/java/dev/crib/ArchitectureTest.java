package dev.crib;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.entry.hook.HookClient;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CRIB = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    /** From the ground up. A package may use only those of lower levels, so no chain is longer than this list. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("base.text"),
            List.of("base.system"),
            List.of("base.git", "agent"),
            List.of("agent.claude", "memory.store"),
            List.of("memory.search"),
            List.of(
                    "feature.capture",
                    "feature.context",
                    "feature.guard",
                    "feature.importer",
                    "feature.notes",
                    "feature.reflect",
                    "feature.report",
                    "feature.sync"),
            List.of("app"),
            List.of("entry.cli", "entry.hook", "entry.mcp", "entry.service"));

    @Test
    void everyPackageUsesOnlyThoseBelowIt() {
        assertThat(LEVELS).hasSizeLessThanOrEqualTo(8);
        assertThat(CRIB.stream().map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of("dev.crib"), packages(0)).toList());
        for (int level = 0; level < LEVELS.size(); level++) {
            for (String name : LEVELS.get(level)) {
                String own = "dev.crib." + name;
                noClasses()
                        .that()
                        .resideInAPackage(own)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(Stream.concat(Stream.of("dev.crib"), packages(level))
                                .filter(other -> !other.equals(own))
                                .toArray(String[]::new))
                        .check(CRIB);
            }
        }
    }

    @Test
    void onlyTheListOfAgentsKnowsClaudeCode() throws IOException {
        noClasses()
                .that()
                .resideOutsideOfPackage("..agent.claude")
                .and()
                .doNotBelongToAnyOf(Crib.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..agent.claude")
                .check(CRIB);
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            assertThat(files.filter(file -> !file.toString().contains("/agent/claude/")
                            && Pattern.compile("\"CLAUDE(CODE|_(?!MEMORY_DIR))|tool_input|old_string|hook_event_name")
                                    .matcher(Io.text(file))
                                    .find()))
                    .isEmpty();
        }
    }

    @Test
    void entrancesReachMemoryOnlyThroughUseCases() {
        noClasses()
                .that()
                .resideInAPackage("dev.crib.entry..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(
                        NoteStore.class,
                        Transaction.class,
                        Index.class,
                        Catalog.class,
                        Memory.class,
                        Filter.class,
                        Projects.class,
                        LiveSessions.class)
                .check(CRIB);
    }

    /** It follows every call that a hook can make while the service answers. */
    @Test
    void theHotPathLoadsNoLibrary() {
        var reached = new HashSet<JavaCodeUnit>();
        var libraries = new TreeSet<String>();
        var pending = new ArrayDeque<JavaCodeUnit>(CRIB.get(HookClient.class).getCodeUnits());
        while (!pending.isEmpty()) {
            JavaCodeUnit code = pending.pop();
            if (!reached.add(code)) continue;
            for (JavaAccess<?> access : code.getAccessesFromSelf()) {
                JavaClass owner = access.getTargetOwner().getBaseComponentType();
                if (owner.getName().startsWith("dev.crib"))
                    Stream.concat(Stream.of(owner), owner.getAllSubclasses().stream())
                            .flatMap(type -> type.getCodeUnits().stream())
                            .filter(unit -> unit.getName().equals(access.getName()))
                            .forEach(pending::add);
                else if (!owner.getName().startsWith("java.") && !owner.isPrimitive())
                    libraries.add(access.getDescription());
            }
        }
        assertThat(reached).map(JavaCodeUnit::getName).contains("isServedElsewhere");
        assertThat(libraries).isEmpty();
    }

    @Test
    void onlyTheServiceUsesTheContainer() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.crib", "dev.crib.entry.service")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "jakarta..")
                .check(CRIB);
    }

    /** Below the store, the time is only held against the age of files and processes. */
    @Test
    void timeComesFromTheClock() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..base.system")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CRIB);
    }

    /** Static fields are filled when the image is built. */
    @Test
    void noStaticFieldHoldsAPathClockOrSeed() {
        for (Class<?> type :
                List.of(Path.class, Instant.class, Clock.class, ZoneId.class, Random.class, Environment.class)) {
            noFields().that().areStatic().should().haveRawType(type).check(CRIB);
        }
    }

    private static Stream<String> packages(int fromLevel) {
        return LEVELS.stream().skip(fromLevel).flatMap(List::stream).map(name -> "dev.crib." + name);
    }
}
