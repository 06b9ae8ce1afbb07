import { expect, it } from 'vitest';
import { maskFile, maskSecrets } from '../../lib/text/secrets';

it.each([
  "const apiKey = 'SECRET';",
  'const password: string = "SECRET";',
  "connect({ user: 'a', pass: `SECRET` });",
  'const headers = { "X-Auth-Token": "SECRET" };',
  "headers.set('Authorization', 'SECRET');",
  "const key = process.env.JWT_SECRET || 'SECRET';",
  "if (password === 'SECRET') {}",
  "const clientSecret =\n  'SECRET';",
  "jwt.sign({ id: String(user.id) },\n  'SECRET');",
  "const DB_PASS = 'SECRET', stripeKey = 'SECRET';",
  "new Sequelize('shop', 'root', 'SECRET');",
  "use({ secret: config.get('JWT') ?? 'SECRET' });",
  "app.keys = ['SECRET', 'SECRET'];",
  "const secret = Buffer.from('SECRET');",
  "app.use(cookieParser('SECRET'));",
  "bcrypt.hashSync('SECRET', 10);",
  "new Pool('postgres://admin:SECRET@db.example.com/shop');",
  "fetch('https://example.com/?a=1&api_key=SECRET');",
  '// The password is SECRET1',
  `use('gh${'p'}_SECRETaaaaaaaaaaaaaaaaaaaa', 'sk-ant-SECRETaaaaaaaaaaaa', 'AK${'IA'}SECRETAAAAAAAAAA');`,
  "use('Bearer SECRET.abc');",
  "use('a1b2SECRETc3d4e5f6g7h8');",
  `const pem = \`-----BEGIN RSA ${'PRIVATE'} KEY-----\nSECRET\n-----END RSA PRIVATE KEY-----\`;`,
  'password := "SECRET"',
  'const apiKey string = "SECRET"',
  'password: str = "SECRET"',
  "['password' => 'SECRET']",
  'const PASSWORD: &str = "SECRET";',
  '- name: DB_PASSWORD\n  value: SECRET',
  'ENV DB_PASSWORD SECRET',
  'user.setPassword("two SECRET words");',
  '<password>SECRET</password>',
  "CREATE USER a WITH PASSWORD 'SECRET';",
  'mysql --password SECRET --host db',
  '<add key="DbPassword" value="SECRET"/>',
])('masks %s', (code) => {
  const masked = maskSecrets(`${code}\nnext();`);
  expect(masked).not.toMatch(/(?<!_)SECRET|_SECRETa/);
  expect(masked.split('\n').slice(code.split('\n').length)).toEqual(['next();']);
});

it.each([
  "const token = await this.authenticationService.createAccessToken(user, { expiresIn: '1h' });",
  "import { OrderRepository } from '../../infrastructure/persistence/order.repository';",
  "const template = fs.readFileSync('./templates/export.html', 'utf-8');",
  'const password = process.env.DB_PASSWORD;',
  'const token=getToken(user);',
  "pbkdf2Sync(password, salt, 1000, 64, 'sha512');",
  "if (event.key === 'Enter') author = 'kim';",
  "const cacheKey = 'orders';",
  'const tokens: List<Token> = parse(text);',
  'deploy --token $TOKEN',
])('leaves %s', (code) => expect(maskSecrets(code)).toBe(code));

it.each([
  ['.env.local', 'ANY=plain\n', 'ANY=[masked]\n'],
  ['app.yml', 'password: plain\nname: shop\n', 'password: [masked]\nname: shop\n'],
])('masks values without quotes in %s', (path, text, masked) => expect(maskFile(path, text)).toBe(masked));
