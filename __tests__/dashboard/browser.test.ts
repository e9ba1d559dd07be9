import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { cli } from '../support/cli.ts'
import { folderWith, ROOT } from '../support/files.ts'
import { fails, junit } from '../support/reports.ts'
import { describeIf, pathOf } from '../support/tools.ts'

const BROWSER = process.env.CHROMIUM ?? pathOf('chromium')
const VIEWS = [
  'overview',
  'runs',
  'durations',
  'regressions',
  'compare',
  'test?suite=tests.test_tax&name=test_rounds_vat_per_line',
]

describeIf(BROWSER)('the dashboard in Chromium', () => {
  let browser
  let demo
  let troubles

  beforeAll(async () => {
    demo = folderWith()
    execFileSync(process.execPath, [join(ROOT, 'scripts/demo.mjs'), demo])
    browser = await chromium.launch({
      executablePath: BROWSER,
      args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
    })
  })
  afterAll(() => browser?.close())
  beforeEach(() => {
    troubles = []
  })
  afterEach(() => expect(troubles).toEqual([]))

  /** Any error, dialog or request fails the test. */
  async function open(view, options = {}, folder = demo) {
    const page = await browser.newPage(options)
    page.on('pageerror', (error) => troubles.push(error))
    page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()))
    page.on('dialog', (dialog) => troubles.push(dialog.message()))
    page.on('request', (request) => !/^(file|data):/.test(request.url()) && troubles.push(request.url()))
    await page.goto(`${pathToFileURL(join(folder, 'dashboard.html'))}#/${view}`)
    return page
  }
  const textAfter = async (page, awaited) => {
    await page.getByText(awaited).first().waitFor()
    return page.locator('main').innerText()
  }

  test('the overview has the figures of gate stats, for each period', async () => {
    const page = await open('overview')
    for (const days of ['7', '90']) {
      await page.getByRole('link', { name: `${days} days` }).click()
      const { overview } = (await cli(demo, ['stats', '--days', days, '--json'])).json()
      expect(await textAfter(page, `The last ${days} days`)).toMatch(
        new RegExp(`Runs\\s+${overview.runs}\\s[\\s\\S]*test_rounds_vat_per_line[\\s\\S]*broken[\\s\\S]*No report`),
      )
    }
  })

  test("the latest run shows its failures' output, and leads to a test's history", async () => {
    const page = await open('runs')
    await page.locator('tbody a').first().click()
    await page.getByRole('button', { name: 'stderr' }).first().click()
    expect(await textAfter(page, 'pool is at its limit')).toMatch(/New failures\s+1\s+Still failing\s+1/)
    await page.getByLabel('Filter by name').fill('3ds')
    await page.getByText('test_rounds_vat_per_line').waitFor({ state: 'detached' })
    await page.getByRole('link', { name: /3ds/ }).click()
    expect(await textAfter(page, 'may be timeouts')).toContain('TimeoutError: no reply')
  })

  test('a narrowed list is in the address, and survives a reload', async () => {
    const page = await open('durations')
    await page.getByRole('link', { name: 'Erratic' }).click()
    await page.getByRole('searchbox').fill('carriers')
    await page.reload()
    expect(await page.locator('main > .card:last-child tbody a').allInnerTexts()).toEqual([
      expect.stringContaining('test_quotes_all_carriers'),
    ])
  })

  test('a regression leads to its comparison, by keyboard alone', async () => {
    const page = await open('regressions')
    expect(await textAfter(page, 'slower')).toMatch(
      /2 tests slower open[\s\S]*dismissed[\s\S]*ten times the rows[\s\S]*resolved/,
    )
    for (
      let presses = 0;
      presses < 20 && (await page.evaluate(() => document.activeElement.textContent)) !== 'Compare runs';
      presses++
    )
      await page.keyboard.press('Tab')
    await page.keyboard.press('Enter')
    expect(await textAfter(page, '20 runs before')).toMatch(/Regressed\s+2/)
    await page.waitForFunction(() => document.activeElement.tagName === 'MAIN')
  })

  test.each(VIEWS)('%s fits a phone', async (view) => {
    const page = await open(view, { viewport: { width: 360, height: 740 } })
    await page.locator('table').first().waitFor()
    const rightmost = await page.evaluate(() =>
      Math.max(...Array.from(document.querySelectorAll('main *'), (element) => element.getBoundingClientRect().right)),
    )
    expect(rightmost).toBeLessThanOrEqual(360)
  })

  test('charts are drawn, and the theme follows the system until it is switched', async () => {
    const page = await open('overview', { colorScheme: 'dark' })
    await page.waitForFunction(() => {
      const canvas = document.querySelector('canvas')
      return canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)
    })
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    const dark = await background()
    await page.getByRole('button', { name: 'Switch to the light theme' }).click()
    expect([dark, await background()]).toEqual(['rgb(13, 16, 22)', 'rgb(246, 247, 249)'])
  })

  test('test text stays text, and a run that is not recorded is shown too', async () => {
    const hostile = '</script><!--<img src=x onerror=alert(1)>'
    const folder = folderWith({ 'r.xml': junit({ [hostile]: fails(hostile) }) })
    await cli(folder, ['check', 'r.xml', '--dashboard', 'dashboard.html'])
    const page = await open('run?id=current', {}, folder)
    await page.getByRole('link', { name: hostile }).click()
    expect([await textAfter(page, 'Every result'), await page.locator('img').count()]).toEqual([
      expect.stringContaining(hostile),
      0,
    ])
  })

  test('an empty history says so', async () => {
    const folder = folderWith()
    await cli(folder, ['dashboard', 'dashboard.html'])
    expect(await textAfter(await open('overview', {}, folder), 'No runs')).toBe('No runs are recorded yet.')
  })
})
