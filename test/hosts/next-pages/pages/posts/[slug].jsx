export function getServerSideProps({ params: { slug }, locale }) {
  if (slug === 'moved') return { redirect: { destination: '/posts/first/', permanent: false } }
  return slug === 'first' ? { props: { slug, locale } } : { notFound: true }
}

export default function Page({ slug, locale }) {
  return <h1>{`Post ${slug} ${locale}`}</h1>
}
