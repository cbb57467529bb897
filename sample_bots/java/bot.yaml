name: java
# Java ignores $HOME, which is the only home that a build in the sandbox may write to.
build: mvn --batch-mode --quiet -Dmaven.repo.local="$HOME/.m2/repository" package
run: java @jvm.options -jar target/bot.jar
