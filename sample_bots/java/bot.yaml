name: java
build: mvn --batch-mode --quiet package
run: java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx640m -jar target/bot.jar
