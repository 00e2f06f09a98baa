/**
 * Questions, each with a passage that answers it in other words. An index embeds them once, to learn how similar a
 * model rates an answer and an unrelated text. Most are about software, as most sites that agents search are.
 */
export const SAMPLES: readonly (readonly [question: string, passage: string])[] = [
  [
    'How do I change my password?',
    'Account > Security\nTo set new sign-in credentials, open your profile and choose Reset. We send a link by email.',
  ],
  [
    'limit how many calls a client can make',
    'API > Throttling\nEach token may send 600 requests a minute. Further ones get status 429 until the window ends.',
  ],
  [
    'Run a task every night at 2am',
    'Jobs > Schedules\nA cron expression starts a job at fixed times, in the time zone of the server.',
  ],
  [
    'How can I make my queries faster?',
    'Database > Indexes\nAn index on a column lets the planner find matching rows without scanning the whole table.',
  ],
  [
    'center a div vertically',
    'Layout > Flexbox > align-items\nSets where the children of a container sit on the cross axis: start, middle or end.',
  ],
  [
    'Why is my container killed with out of memory?',
    'Resources > limits.memory\nThe most RAM that a pod may use. A process that exceeds it is terminated and restarted.',
  ],
  [
    'send an email with an attachment',
    'Mailer > Message.addFile(path)\nAdds a file to the outgoing message as a MIME part, and guesses its type from the extension.',
  ],
  [
    'How to get my data back after deleting it',
    'Backups > Restore\nSnapshots are kept for thirty days. Choose one to return the volume to its earlier state.',
  ],
  [
    'enable dark mode',
    'Theme > appearance\nThe colour scheme of the interface. It is light by default, and can follow the operating system.',
  ],
  [
    'What is the best way to store API keys?',
    'Configuration > Secrets\nKeep tokens out of source code. Encrypted variables are injected into the environment at run time.',
  ],
  [
    'make an image smaller before upload',
    'Media > resize(width, height)\nScales a picture to the given dimensions and keeps its aspect ratio.',
  ],
  [
    'How do I test code that calls a web service?',
    'Testing > Mocks\nReplace the HTTP client with a stub that returns canned responses, so that the suite runs offline.',
  ],
  [
    'use my own domain name',
    'Hosting > DNS\nAdd a CNAME record at your registrar that points to us. A certificate is issued once it resolves.',
  ],
  [
    'Show the app in several languages',
    'Internationalisation > Catalogues\nPut translated strings in one file for each locale, and look them up by key.',
  ],
  [
    'get notified when an order is placed',
    'Events > Webhooks\nWe POST a signed payload to your endpoint whenever a customer completes checkout.',
  ],
  [
    'How to see more detail when something goes wrong?',
    'Command line > --verbose\nPrints debug messages and full stack traces to standard error.',
  ],
  [
    'fetch the next page of results',
    'Lists > cursor\nA response holds up to 100 items. Pass the returned cursor to continue where it ended.',
  ],
  [
    'Prevent two threads from writing at the same time',
    'Concurrency > Mutex\nA lock that gives one holder exclusive access to shared state. Others block until it is released.',
  ],
  [
    'add a coworker to my project',
    'Teams > Invitations\nOwners can invite members by address and give them the viewer or editor role.',
  ],
  [
    'How do I remove the program from my computer?',
    "Setup > Uninstalling\nRun the package manager's purge command, then delete the settings folder in your home directory.",
  ],
  [
    'turn a string into a number',
    'Standard library > parseFloat(text)\nReads a decimal value from the start of the text, and returns NaN if there is none.',
  ],
  [
    'the app does not work without internet',
    'Mobile > Offline use\nChanges are queued on the device and synchronised when the connection returns.',
  ],
  [
    'My model does well on training data but badly on new data',
    'Learning > Regularisation\nDropout and weight decay reduce overfitting, which shows as a rising validation loss.',
  ],
  [
    'draw a bar chart with labels',
    'Plots > Columns\nRenders one rectangle for each category. Axis titles and a legend are optional.',
  ],
  ['Can I get my money back?', 'Terms > Refunds\nPurchases may be returned within fourteen days for the full price.'],
  [
    'how long to boil an egg',
    'Recipes > Breakfast\nSix minutes in simmering water leaves the yolk soft, and ten sets it hard.',
  ],
  [
    'My bike chain keeps slipping',
    'Maintenance > Gears\nWorn sprockets or a loose derailleur cable make the drivetrain skip under load.',
  ],
  [
    'What should I do about a high temperature in a child?',
    'Health > Fever\nGive plenty of fluids and rest. Call a doctor if it lasts over three days or the baby is very young.',
  ],
  [
    'leaves on my tomatoes are turning yellow',
    'Garden > Vegetables\nPale foliage usually means too much water or too little nitrogen in the soil.',
  ],
  [
    'Do I need a visa for a short holiday?',
    'Travel > Entry rules\nTourists may stay up to ninety days with a valid passport and no permit.',
  ],
  [
    'how many days off do I get',
    'Handbook > Annual leave\nFull-time employees accrue 25 days of paid vacation a year.',
  ],
  [
    'the printer pulls in several sheets at once',
    'Troubleshooting > Paper feed\nFan the stack before loading the tray, and clean the rollers with a damp cloth.',
  ],
]
