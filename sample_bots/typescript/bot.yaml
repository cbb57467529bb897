name: typescript
build: npm ci && npm run build
run: node --enable-source-maps dist/main.js
