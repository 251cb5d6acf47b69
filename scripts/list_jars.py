"""Rewrite the lists of jars that the local server runs from. Needs Maven on the PATH.

    python scripts/list_jars.py

To move to another release, change the versions in `storystitch.cypher.local.jars` and in
docker-compose.yml, then run this.
"""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from storystitch.cypher.local import jars

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>list</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
  </dependency></dependencies>
</project>"""


def resolve(*coordinates: str, transitive: bool) -> str:
    """Return a line for each jar: its SHA-256 and its path in a Maven repository."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(*coordinates))
        repository = Path(folder, "repository")
        subprocess.run(
            [
                "mvn",
                "--batch-mode",
                "--quiet",
                "--strict-checksums",
                "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies",
                "-DincludeScope=runtime",
                "-Dmdep.useRepositoryLayout=true",
                f"-DexcludeTransitive={not transitive}",
                f"-DoutputDirectory={repository}",
            ],
            cwd=folder,
            check=True,
        )
        return "".join(
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()}  "
            f"{jar.relative_to(repository).as_posix()}\n"
            for jar in sorted(repository.rglob("*.jar"))
        )


if __name__ == "__main__":
    jars.SERVER_LIST.write_text(resolve("org.neo4j", "neo4j", jars.VERSION, transitive=True))
    jars.BROWSER_LIST.write_text(
        resolve("org.neo4j.client", "neo4j-browser", jars.BROWSER_VERSION, transitive=False)
    )
