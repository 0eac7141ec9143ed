import com.oracle.svm.core.option.APIOption;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import jdk.graal.compiler.options.OptionDescriptor;
import jdk.graal.compiler.options.OptionDescriptors;

/** The {@code native-image} command: turns its public options into a launch of GraalVM's builder. */
public class Driver {
    static final Path HOME = Path.of(System.getProperty("toolchain.home"));
    static final String GRAAL = System.getProperty("toolchain.version");

    static final Map<String, String> METADATA_OPTIONS = Map.of(
            "reachability-metadata.json",
            "ReachabilityMetadata",
            "reflect-config.json",
            "ReflectionConfiguration",
            "resource-config.json",
            "ResourceConfiguration",
            "jni-config.json",
            "JNIConfiguration",
            "proxy-config.json",
            "DynamicProxyConfiguration",
            "serialization-config.json",
            "SerializationConfiguration");

    final List<String> jvm = new ArrayList<>();
    final List<String> builder = new ArrayList<>();
    final List<Path> classPath = new ArrayList<>();
    final List<String> positional = new ArrayList<>();
    String mainClass;
    Path output;

    public static void main(String[] args) throws Exception {
        if (List.of(args).contains("--version")) {
            String build = " GraalVM CE " + GRAAL + "+0 (build " + Runtime.version();
            System.out.println("native-image " + System.getProperty("java.version") + " "
                    + System.getProperty("java.version.date"));
            System.out.println("GraalVM Runtime Environment" + build + ")\nSubstrate VM" + build + ", serial gc)");
            return;
        }
        System.exit(new Driver().build(List.of(args)));
    }

    int build(List<String> args) throws Exception {
        parse(args, "user");
        if (mainClass == null) mainClass = positional.removeFirst();
        if (output == null) output = Path.of(positional.isEmpty() ? mainClass.toLowerCase() : positional.getFirst());
        output = output.toAbsolutePath();
        for (Path entry : List.copyOf(classPath)) readEmbeddedOptions(entry);

        return new ProcessBuilder(command()).inheritIO().start().waitFor();
    }

    void parse(List<String> args, String origin) throws Exception {
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            if (arg.equals("-cp") || arg.equals("-classpath"))
                Arrays.stream(rest.next().split(":")).map(Path::of).forEach(classPath::add);
            else if (arg.equals("-jar")) addJar(Path.of(rest.next()).toAbsolutePath());
            else if (arg.equals("-o")) output = Path.of(rest.next());
            else if (arg.startsWith("-J")) jvm.add(arg.substring(2));
            else if (arg.startsWith("-D")) jvm.add(arg);
            else if (arg.endsWith("UnlockExperimentalVMOptions")) continue;
            else if (arg.matches("-[HR]:.*")) builder.add(arg.replaceFirst("^[^=]*", "$0@" + origin));
            else if (arg.startsWith("-")) builder.add(translate(arg).replaceFirst("^[^=]*", "$0@" + origin + "+api"));
            else positional.add(arg);
        }
    }

    void addJar(Path jar) throws IOException {
        classPath.add(jar);
        try (var file = new JarFile(jar.toFile())) {
            var manifest = file.getManifest().getMainAttributes();
            mainClass = manifest.getValue("Main-Class");
            for (String kind : List.of("Opens", "Exports")) {
                String packages = manifest.getValue("Add-" + kind);
                if (packages != null)
                    for (String pkg : packages.trim().split(" +"))
                        builder.add("-H:Add" + kind + "@driver=" + pkg + "=ALL-UNNAMED");
            }
            String libraries = manifest.getValue("Class-Path");
            if (libraries != null)
                Arrays.stream(libraries.trim().split(" +"))
                        .map(jar::resolveSibling)
                        .forEach(classPath::add);
        }
    }

    /** Jars carry build options and reachability metadata in META-INF/native-image. */
    void readEmbeddedOptions(Path entry) throws Exception {
        try (var jar = Files.isRegularFile(entry) ? FileSystems.newFileSystem(entry) : null) {
            Path root = jar == null ? entry : jar.getPath("/");
            if (!Files.isDirectory(root.resolve("META-INF/native-image"))) return;
            try (var files = Files.walk(root.resolve("META-INF/native-image"))) {
                for (Path file : files.toList()) {
                    String option = METADATA_OPTIONS.get(file.getFileName().toString());
                    if (option != null) builder.add("-H:" + option + "Resources@driver=" + root.relativize(file));
                    if (!file.endsWith("native-image.properties")) continue;
                    var properties = new Properties();
                    properties.load(Files.newBufferedReader(file));
                    String args = properties
                            .getProperty("Args", "")
                            .trim()
                            .replace("${.}", root.relativize(file.getParent()).toString());
                    if (!args.isEmpty())
                        parse(List.of(args.split("\\s+")), file.toUri().toString());
                }
            }
        }
    }

    /** Every public option is declared by an annotation on the builder option that it sets. */
    static String translate(String arg) throws ReflectiveOperationException {
        for (OptionDescriptors group : ServiceLoader.load(OptionDescriptors.class)) {
            for (OptionDescriptor option : group) {
                if (!option.getDeclaringClass().getName().startsWith("com.oracle.svm")) continue;
                for (APIOption api : option.getDeclaringClass()
                        .getDeclaredField(option.getFieldName())
                        .getAnnotationsByType(APIOption.class)) {
                    for (String name : api.name()) {
                        String flag = api.group() == APIOption.NullGroup.class
                                ? APIOption.Utils.optionName(name)
                                : APIOption.Utils.groupName(create(api.group())) + name;
                        String prefix = api.valueSeparator()[0] == APIOption.NO_SEPARATOR ? flag : flag + "=";
                        if (arg.equals(flag))
                            return builderOption(
                                    option,
                                    api,
                                    String.join(
                                            ",", api.fixedValue().length > 0 ? api.fixedValue() : api.defaultValue()));
                        if (arg.startsWith(prefix)) return builderOption(option, api, arg.substring(prefix.length()));
                    }
                }
            }
        }
        throw new IllegalArgumentException("Unsupported native-image option: " + arg);
    }

    static String builderOption(OptionDescriptor option, APIOption api, String value)
            throws ReflectiveOperationException {
        if (option.getOptionValueType() == Boolean.class)
            return "-H:" + (api.kind() == APIOption.APIOptionKind.Negated ? "-" : "+") + option.getName();
        Object transformed = value;
        for (var transformer : api.valueTransformer())
            transformed = create(transformer).apply(transformed);
        return "-H:" + option.getName() + "=" + transformed;
    }

    static <T> T create(Class<T> type) throws ReflectiveOperationException {
        var constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    List<String> command() {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + HOME.resolve("modules.args"),
                "-XX:+UseParallelGC",
                "-XX:MaxRAMPercentage=50",
                "-XX:GCTimeRatio=9",
                "-Xss10m",
                "-Xshare:off",
                "-Djava.system.class.loader=com.oracle.svm.hosted.NativeImageSystemClassLoader",
                "-Dorg.graalvm.version=" + GRAAL,
                "-Dorg.graalvm.vendorversion=GraalVM CE " + GRAAL + "+0",
                "-Dorg.graalvm.nativeimage.imagecode=buildtime",
                "-Dcom.oracle.graalvm.isaot=true",
                "-Dsubstratevm.HostLibC=glibc",
                "-Djdk.internal.lambda.disableEagerInitialization=true",
                "-Djava.lang.invoke.MethodHandle.DONT_INLINE_THRESHOLD=-1",
                "-Djava.lang.invoke.MethodHandle.PROFILE_GWT=false"));
        command.addAll(jvm);
        command.addAll(List.of(
                "--module",
                "org.graalvm.nativeimage.builder/com.oracle.svm.hosted.NativeImageGeneratorRunner",
                "-imagecp",
                classPath.stream().map(p -> p.toAbsolutePath().toString()).collect(Collectors.joining(":")),
                "-H:Class@driver=" + mainClass,
                "-H:Name@driver=" + output.getFileName(),
                "-H:Path@driver=" + output.getParent(),
                "-H:CLibraryPath@driver=" + HOME.resolve("clib"),
                "-H:FallbackThreshold@driver=0",
                "-H:ImageBuildID@driver=" + UUID.randomUUID(),
                "-H:-ForeignAPISupport@driver",
                "-H:-UseContainerSupport@driver",
                "-H:NativeLinkerOption@driver=-Wl,-rpath,$ORIGIN/../lib",
                "-H:NativeLinkerOption@driver=-Wl,--disable-new-dtags"));
        command.addAll(builder);
        return command;
    }
}
